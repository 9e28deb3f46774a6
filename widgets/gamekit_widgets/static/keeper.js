// See gamekit/core/kept_work.py for the other half.
const FIELD = "gamekit";
const COURSE_CELLS = "*";
const VIEW = "application/vnd.jupyter.widget-view+json";
const STATE = "application/vnd.jupyter.widget-state+json";
const PANEL = "application/vnd.gamekit.panel+json";
const STILL = "gk-still";
const QUIET_MILLISECONDS = 400;

const codeCells = (context) => [...context.model.cells].filter((cell) => cell.type === "code");

// The notebook's model may hand back an object's keys in another order.
const canonical = (value) =>
  JSON.stringify(value, (_, part) =>
    part?.constructor === Object ? Object.fromEntries(Object.entries(part).sort()) : part,
  );

/** Returns whether the cell changed. */
function merge(cell, entries) {
  const before = cell.getMetadata(FIELD) ?? {};
  const after = Object.entries({ ...before, ...entries }).filter(([, entry]) => entry !== null);
  if (canonical(Object.fromEntries(after)) === canonical(before)) return false;
  if (after.length) cell.setMetadata(FIELD, Object.fromEntries(after));
  else cell.deleteMetadata(FIELD);
  return true;
}

// The canvas lifts the parts that pan out of its drawing, so they are put back.
function pictureOf(picture) {
  const paper = picture.querySelector("svg").cloneNode(true);
  for (const frame of picture.querySelectorAll(".gk-frame")) {
    const part = paper.appendChild(frame.querySelector("svg").cloneNode(true));
    const { left: x, top: y, width, height } = frame.style;
    for (const [name, value] of Object.entries({ x, y, width, height })) part.setAttribute(name, value);
  }
  return new XMLSerializer().serializeToString(paper);
}

/** The HTML that stands in for one of our outputs. `old` is what stood in for it when it was last saved. */
function stillOf(cell, data, old) {
  // Only work is pictured as it stands: the board of a whole game may be showing someone's hand.
  const drawing = `.gk-${CSS.escape(data[VIEW].model_id)} .gk-picture:has(svg)`;
  const live = data[PANEL].keeps_work ? document.querySelector(drawing) : null;
  if (old && !live) return old;
  const picture = live ? pictureOf(live) : data["image/svg+xml"];
  const hasWork = Object.values(cell.getMetadata(FIELD) ?? {}).some((entry) => entry?.work);
  const advice = picture ? "Run this cell to make the picture live." : "Run this cell again to see its output.";
  const note = hasWork ? `${advice} What you clicked will be there.` : advice;
  const source = picture && `data:image/svg+xml,${encodeURIComponent(picture)}`;
  const image = source ? `<img src="${source}" alt="A still picture" style="max-width:100%;opacity:.7">` : "";
  return `<div><b>${note}</b></div>${image}`;
}

/** The index and the data of each output of a cell that shows one of our widgets. */
function panelsIn(cell) {
  const outputs = Array.from({ length: cell.outputs.length }, (_, index) => [index, cell.outputs.get(index).data]);
  return outputs.filter(([, data]) => data[VIEW]?.model_id && data[PANEL]);
}

// A reopened notebook looks for a widget in the kernel, then in its own metadata, and only then says
// "model not found". So each of our outputs leaves a still picture there, under the widget's id.
function leaveStills(context) {
  const stored = context.model.getMetadata("widgets")?.[STATE]?.state ?? {};
  const state = Object.fromEntries(
    Object.entries(stored).filter(([, widget]) => !widget.state?._dom_classes?.includes(STILL)),
  );
  for (const cell of codeCells(context)) {
    for (const [, data] of panelsIn(cell)) {
      const id = data[VIEW].model_id;
      state[id] ??= {
        model_name: "HTMLModel",
        model_module: "@jupyter-widgets/controls",
        model_module_version: "2.0.0",
        state: { _dom_classes: [STILL], value: stillOf(cell, data, stored[id]?.state.value) },
      };
    }
  }
  if (canonical(state) === canonical(stored)) return;
  context.model.setMetadata("widgets", { [STATE]: { version_major: 2, version_minor: 0, state } });
}

// The copy of a cell would show the original's widget, and a click there would change the original's work.
function freezeCopies(context) {
  for (const cell of codeCells(context)) {
    for (const [index, data] of panelsIn(cell)) {
      if (!data[PANEL].cell || data[PANEL].cell === cell.id) continue;
      const html = `<div class="${STILL}">${stillOf(cell, data)}</div>`;
      cell.outputs.set(index, { output_type: "display_data", data: { "text/html": html }, metadata: {} });
    }
  }
}

// Tabs that show one notebook share its kernel, but each has a copy of the cells. An idle tab's copy is
// stale, so it must not be changed or saved. A tab gets a new connection when it is reloaded.
function isThisTab(connection, context) {
  const key = `gamekit-tab:${context.path}`;
  const isCurrent = !connection || connection === context.sessionContext.session?.kernel?.clientId;
  try {
    if (isCurrent) sessionStorage.setItem(key, connection);
    return sessionStorage.getItem(key) === connection;
  } catch {
    return isCurrent; // the browser forbids storage
  }
}

// Of two saves that overlap, such as ours and Ctrl+S, the second would ask about a "File Changed" on disk.
function oneSaveAtATime(context) {
  const [save, saves] = [context.save.bind(context), { latest: Promise.resolve(), waiting: false }];
  context.save = (...options) => {
    const saved = saves.latest.then(() => save(...options));
    saves.latest = saved.catch(() => {});
    return saved;
  };
  return saves;
}

function initialize({ model }) {
  const context = model.widget_manager?.context;
  if (!context?.model?.cells) return;
  let timer;

  function write() {
    if (context.isDisposed || !isThisTab(model.get("tab"), context)) return;
    const work = model.get("work");
    const changed = codeCells(context).filter((cell) => {
      const ofCourse = /\bgamekit(\.| import .*\b)course\b/.test(cell.sharedModel.getSource());
      return merge(cell, { ...(ofCourse && work[COURSE_CELLS]), ...work[cell.id] });
    });
    if (!context.contentsModel?.writable) return;
    // The answer to an earlier save may have been lost in a reload.
    if (!changed.length) return context.model.dirty || confirm(inNotebook());
    // Jupyter's own autosave comes every two minutes, and in JupyterLite a reload ends the kernel too.
    clearTimeout(timer);
    timer = setTimeout(save, QUIET_MILLISECONDS);
  }

  async function save() {
    if (saves.waiting) return; // that one will take this change along
    saves.waiting = true;
    await saves.latest;
    saves.waiting = false;
    if (context.isDisposed) return;
    const entries = inNotebook();
    context.save().then(() => confirm(entries), console.warn);
  }

  function inNotebook() {
    const cells = codeCells(context).filter((cell) => cell.id in model.get("work"));
    return Object.fromEntries(cells.map((cell) => [cell.id, cell.getMetadata(FIELD) ?? {}]));
  }

  // Until Python hears this, its widgets take their work for unsaved.
  function confirm(entries) {
    try {
      if (Object.keys(entries).length) model.send(entries);
    } catch (error) {
      console.warn(error); // the kernel is gone
    }
  }

  // The notebook outlives this kernel, and needs one listener however many kernels follow.
  const watched = (globalThis.gamekitNotebooks ??= new WeakMap());
  if (!watched.has(context)) {
    watched.set(context, oneSaveAtATime(context));
    context.saveState.connect((_, phase) => phase === "started" && leaveStills(context));
    context.model.cells.changed.connect((_, { type }) => type === "add" && queueMicrotask(() => freezeCopies(context)));
  }
  const saves = watched.get(context);
  model.on("change:work", write);
  write();
}

export default { initialize };

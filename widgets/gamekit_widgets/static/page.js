// The page: a first screen that gives way to a board. markup.py puts the board's scripts and visitor.js in front of this file.

const PAGE_PARTS = `<p class="gk-notice gk-stopped" role="alert"></p><p class="gk-notice gk-refusal gk-unkept" role="alert"></p>
  <div class="gk-setup" hidden><div class="gk-setup-parts"></div><div class="gk-preview-picture"></div></div>
  <div class="gk-table" hidden><div></div><button class="gk-leave">Back to the set-up</button></div>`;

function renderPage({ model, el, keepsGames = model.get("keeps_games") }) {
  el.classList.add("gk-page", "tex2jax_ignore", "mathjax_ignore");
  el.innerHTML = PAGE_PARTS;
  const part = (name) => el.querySelector(`.gk-${name}`);
  const [setup, table] = [part("setup"), part("table")];
  const lifetime = new AbortController();
  const { signal } = lifetime;
  const closeBoard = renderBoard({ model, el: table.firstChild });
  const report = (state, words) => ([el.dataset.connection, part("stopped").textContent] = [state, words]);
  const ask = watchConnection(model, setup, report, signal);
  const press = (name, value) => ask({ press: name, value });

  let reading = null;
  function read(button) {
    reading?.dialog.remove();
    const about = `${part("form").dataset.game}:${button.dataset.read}`;
    reading = { about, ...helpDialog(button.textContent, () => press("page:read", button.dataset.read)) };
    el.append(reading.dialog);
    reading.open();
    fillReading();
  }
  const fillReading = () => reading && reading.about === model.get("reading")?.about && reading.fill(model.get("reading").html);

  listenToControls(setup, press);
  setup.addEventListener("click", ({ target }) => target.matches("[data-read]") && read(target));
  setup.addEventListener("input", ({ target }) => {
    if (!target.matches(".gk-form [name]")) return;
    press(`page:set:${target.name}`, String(target.type === "checkbox" ? target.checked : target.value));
  });
  part("leave").addEventListener("click", () => press("page:leave"));

  function drawSetup() {
    const { content } = Object.assign(document.createElement("template"), { innerHTML: model.get("setup") ?? "" });
    const [focused, refusal] = [document.activeElement, part("answer")?.textContent];
    // What was typed for one game must not stay in the fields of another.
    if (part("form")?.dataset.game !== content.querySelector(".gk-form")?.dataset.game) part("form")?.replaceChildren();
    patchChildren(part("setup-parts"), content);
    if (setup.hidden) return;
    if (setup.contains(focused) && !isUsable(focused)) focused.parentElement.querySelector("button").focus();
    if (part("answer").textContent && !refusal) part("answer").scrollIntoView({ block: "nearest" });
  }

  function showScreen() {
    const wasShown = !(setup.hidden && table.hidden);
    [setup.hidden, table.hidden] = [model.get("showing") !== "setup", model.get("showing") !== "board"];
    if (!wasShown) return;
    setup.querySelector("form").reset();
    el.scrollIntoView({ block: "start" });
    (table.hidden ? part("start") : (el.querySelector(".gk-seats select") ?? part("picture"))).focus({ preventScroll: true });
  }

  function keep() {
    const trouble = keepGame(model.get("kept"));
    part("unkept").textContent = trouble && `Autosave failed: the browser's storage is full or shut (${trouble}). Use Download.`;
  }

  const drawPreview = () => (part("preview-picture").innerHTML = model.get("preview") ?? "");
  const listeners = {
    setup: drawSetup,
    showing: showScreen,
    preview: drawPreview,
    reading: fillReading,
    kept: keep,
    autosaved_as: () => rememberPlaying(model.get("autosaved_as")),
  };
  for (const [name, listener] of Object.entries(listeners)) model.on(`change:${name}`, listener);
  for (const draw of [drawSetup, showScreen, drawPreview]) draw();
  const visitor = arrival(keepsGames, signal);
  model.send({ press: "page:arrive", value: { ...visitor, width: el.clientWidth } });
  return () => {
    for (const [name, listener] of Object.entries(listeners)) model.off(`change:${name}`, listener);
    lifetime.abort();
    closeBoard();
  };
}

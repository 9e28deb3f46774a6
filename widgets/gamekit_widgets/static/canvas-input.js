// Clicks, taps and keys on a drawing: which of them count, and for which target.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DOUBLE_CLICK_MS = 300; // where the browser does not count clicks itself, as for taps in Safari
const SAME_EDIT_MS = 2000;
const SAME_SPOT_PIXELS = { mouse: 4, touch: 16 };
const SHORTCUTS_OFF = "data-lm-suppress-shortcuts"; // or JupyterLab takes keys such as "b" for itself

const legalIn = (root) => [...root.querySelectorAll("[data-legal]")];
const plays = (name) => name.startsWith("play:");

function centreOf(target) {
  const box = target.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function nearest(from, targets, [dx, dy]) {
  const [x, y] = centreOf(from);
  const costs = targets.map((target) => {
    const [tx, ty] = centreOf(target);
    const ahead = (tx - x) * dx + (ty - y) * dy;
    return ahead > 2 ? ahead + 3 * Math.abs((tx - x) * dy + (ty - y) * dx) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? targets[costs.indexOf(least)] : from;
}

function listenToClicks(picture, { queues, revision, send, signal }) {
  let last = null;
  let pointer = "mouse";
  // After any other input, the next click is a new one wherever it lands.
  const interrupt = (event) => {
    if (event.type === "keydown" || !picture.contains(event.target)) last = null;
    pointer = event.pointerType === "touch" ? "touch" : "mouse";
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, interrupt, { capture: true, signal });

  picture.addEventListener("click", (event) => {
    if (event.target.closest(".gk-zoom")) return;
    const target = event.target.closest("[data-target]");
    const click = { x: event.x, y: event.y, time: event.timeStamp, name: target?.dataset.target };
    click.revision = revision();
    click.repeats = Boolean(target?.dataset.repeats);
    // A click from a screen reader has no place.
    const placed = last && event.detail > 0;
    const apart = placed ? Math.hypot(click.x - last.x, click.y - last.y) : Infinity;
    const since = placed ? click.time - last.time : Infinity;
    let counts = true;
    if (queues()) {
      if (apart <= SAME_SPOT_PIXELS.mouse && since < SAME_EDIT_MS && last.name) {
        [click.name, click.revision] = [last.name, last.revision];
      }
    } else if (!(click.repeats && last?.repeats && (click.name === last.name || !plays(click.name)))) {
      const quick = apart <= SAME_SPOT_PIXELS[pointer] && since < DOUBLE_CLICK_MS && click.name !== last.name;
      counts = event.detail < 2 && !quick;
      // Someone who keeps on clicking means it.
      if (event.detail > 2 && since >= DOUBLE_CLICK_MS) counts = true;
    }
    last = click;
    if (counts && click.name !== undefined) send(click.name, click.revision);
  });
  // Nor may a double click select the text around the drawing.
  picture.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
}

// Without running the cell again, which would replace what it shows.
function goToNextCell(picture) {
  const cell = picture.closest(".jp-Cell");
  cell?.focus({ preventScroll: true });
  cell?.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowDown", keyCode: 40, bubbles: true, cancelable: true }));
}

function listenToKeys(picture, { send, zoom }) {
  picture.addEventListener("focusin", (event) => event.target.setAttribute(SHORTCUTS_OFF, "true"));
  picture.addEventListener("pointerdown", () => (picture.dataset.byKeys = "false"));
  picture.addEventListener("keydown", (event) => {
    const forJupyter = event.ctrlKey || event.metaKey || event.altKey; // such as Ctrl+S
    for (const holder of [picture, event.target]) {
      if (forJupyter) holder.removeAttribute(SHORTCUTS_OFF);
      else holder.setAttribute(SHORTCUTS_OFF, "true");
    }
    if (forJupyter) return;
    picture.dataset.byKeys = "true";
    const target = event.target.closest("[data-target]");
    if (event.key === "Enter" && event.shiftKey) goToNextCell(picture);
    else if (event.target.matches("button")) return;
    else if (event.key === "Enter" || event.key === " ") {
      if (target && !event.repeat) send(target.dataset.target);
    } else if (event.key === "+" || event.key === "-") zoom(event.key === "+" ? ZOOM_STEP : 1 / ZOOM_STEP);
    else if (event.key in STEPS && !event.target.matches(".gk-scroller")) {
      const next = target ? nearest(target, legalIn(picture), STEPS[event.key]) : legalIn(picture)[0];
      next?.focus({ preventScroll: true });
      next?.scrollIntoView({ block: "nearest", inline: "nearest" });
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
}

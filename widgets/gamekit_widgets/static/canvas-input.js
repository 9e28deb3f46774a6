// Clicks, taps and keys on a drawing: which of them count, and for which target.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DOUBLE_CLICK_MS = 300; // where the browser does not count clicks itself, as for taps in Safari
const SAME_SPOT_PIXELS = { mouse: 4, touch: 16 };
const FINGER_PIXELS = 32;
const SETTLING_MS = 700; // the page may scroll or reflow for so long after a new drawing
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

// Whether `click` is the second half of a double click that began with `last`.
function isSecondHalf(click, last, pointer) {
  if (!last) return click.count === 2;
  if (click.count === 0) return false; // a click from a screen reader has no count and no place
  if (click.repeats && last.repeats && (click.name === last.name || !plays(click.name))) return false;
  const quick = click.time - last.time < DOUBLE_CLICK_MS;
  // Someone who keeps on clicking means it.
  if (click.count > 1) return click.count === 2 || quick;
  const near = Math.hypot(click.x - last.x, click.y - last.y) <= SAME_SPOT_PIXELS[pointer];
  return quick && near && click.name !== last.name;
}

// A target that shows secrets, such as "Show my view", must not appear under the finger that brought it up.
// It lies in a group whose `data-dodge` says by how many pixels it can move up or down. Returns whether it moved.
function dodge(picture, finger) {
  const group = picture.querySelector("[data-dodge]");
  if (!group || !finger) return false;
  const { left, right, top, bottom } = group.getBoundingClientRect();
  const across = Math.max(left - finger.x, finger.x - right);
  const down = Math.max(top - finger.y, finger.y - bottom);
  if (Math.max(across, down) > FINGER_PIXELS) return false;
  group.style.translate = group.style.translate ? "" : `0 ${group.dataset.dodge}px`;
  return true;
}

// Returns a function to call after each new drawing.
function listenToClicks(picture, { queues, send, signal }) {
  let last = null;
  let finger = null; // the click that was last sent to Python
  let pointer = "mouse";
  const read = (event, target) => ({
    name: target?.dataset.target,
    repeats: Boolean(target?.dataset.repeats),
    count: event.detail,
    time: event.timeStamp,
    x: event.x,
    y: event.y,
  });
  picture.addEventListener("pointerdown", (event) => (pointer = event.pointerType === "touch" ? "touch" : "mouse"));
  // The first half may have hit a button elsewhere, such as Start, that made way for the drawing.
  addEventListener(
    "click",
    (event) => {
      if (!picture.contains(event.target)) last = read(event, null);
    },
    { capture: true, signal },
  );
  picture.addEventListener("click", (event) => {
    const click = read(event, event.target.closest("[data-target]"));
    const isNear = finger && Math.hypot(click.x - finger.x, click.y - finger.y) <= FINGER_PIXELS;
    const isSlip = isNear && event.target.closest("[data-dodge]") && dodge(picture, finger);
    const counts = !isSlip && (queues() || !isSecondHalf(click, last, pointer));
    last = click;
    if (isSlip) finger = null;
    if (!counts || click.name === undefined) return;
    finger = click.count > 0 && !event.target.closest("[data-dodge]") ? click : null;
    send(click.name);
  });
  // Nor may a double click select the text around the drawing.
  picture.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  return function drawn(since = performance.now()) {
    dodge(picture, finger);
    const isSettling = performance.now() - since < SETTLING_MS && picture.querySelector("[data-dodge]");
    if (isSettling) requestAnimationFrame(() => drawn(since));
  };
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

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function centre(target) {
  const box = target.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function nearest(from, targets, [dx, dy]) {
  const [x, y] = centre(from);
  const costs = targets.map((target) => {
    const [tx, ty] = centre(target);
    const ahead = (tx - x) * dx + (ty - y) * dy;
    return ahead > 2 ? ahead + 3 * Math.abs((tx - x) * dy + (ty - y) * dx) : Infinity;
  });
  const least = Math.min(...costs);
  return least < Infinity ? targets[costs.indexOf(least)] : from;
}

function render({ model, el }) {
  el.classList.add("gk-canvas");
  el.innerHTML = `<div class="gk-status"><span class="gk-prompt" role="status"></span>
    <span class="gk-message" role="alert"></span></div>
    <div class="gk-picture" tabindex="-1" data-lm-suppress-shortcuts="true"></div>`;
  const picture = el.querySelector(".gk-picture");
  const legal = () => [...picture.querySelectorAll("[data-legal]")];
  let drawn = null;

  function draw() {
    el.querySelector(".gk-prompt").textContent = model.get("prompt");
    el.querySelector(".gk-message").textContent = model.get("message");
    if (drawn !== model.get("svg")) {
      const focused = picture.contains(document.activeElement) ? document.activeElement : null;
      const byKeys = picture.dataset.byKeys === "true";
      picture.innerHTML = drawn = model.get("svg");
      const targets = legal();
      // A few choices are each a tab stop. A whole grid is one stop, with arrows inside.
      (targets.length > 30 ? targets.slice(0, 1) : targets).forEach((t) => t.setAttribute("tabindex", "0"));
      if (focused) {
        const same = targets.find((t) => t.dataset.target === focused.dataset.target);
        const onward = targets.find((t) => t.dataset.target.startsWith("play:")) ?? targets[0];
        ((byKeys && (same ?? onward)) || picture).focus({ preventScroll: true });
      }
    }
    el.dataset.revision = model.get("revision");
  }

  function send(event) {
    const target = event.target.closest("[data-target]");
    if (target) model.send({ target: target.dataset.target, revision: Number(el.dataset.revision) });
  }

  // JupyterLab takes keys such as "b" unless the focused element itself says otherwise.
  picture.addEventListener("focusin", (event) => (event.target.dataset.lmSuppressShortcuts = "true"));
  picture.addEventListener("pointerdown", () => (picture.dataset.byKeys = "false"));
  picture.addEventListener("click", send);
  picture.addEventListener("keydown", (event) => {
    picture.dataset.byKeys = "true";
    if (event.key === "Enter" || event.key === " ") send(event);
    else if (event.key in STEPS) {
      const from = event.target.closest("[data-target]");
      (from ? nearest(from, legal(), STEPS[event.key]) : legal()[0])?.focus({ preventScroll: true });
    } else return;
    event.preventDefault();
    event.stopPropagation();
  });
  model.on("change:revision", draw);
  draw();
  return () => model.off("change:revision", draw);
}

export default { render };

// Names, states and the focus for the ipywidgets controls of one panel.

const HEIRS_OF_THE_FOCUS = [".gk-seats select", ".gk-picture", ".gk-first"];

const isUsable = (element) => element.isConnected && !element.disabled && element.getClientRects().length > 0;

function describe(panel) {
  for (const handle of panel.querySelectorAll(".widget-slider [role=slider]")) {
    const label = handle.closest(".widget-slider").querySelector(".widget-label");
    const name = label.textContent.trim() || label.title || "Position";
    const isRange = handle.closest(".widget-slider").querySelectorAll("[role=slider]").length > 1;
    const end = handle.matches(".noUi-handle-lower") ? "lowest" : "highest";
    handle.setAttribute("aria-label", isRange ? `${name}: ${end}` : name);
  }
  for (const button of panel.querySelectorAll(".widget-toggle-button")) {
    button.setAttribute(button.matches(".gk-fold") ? "aria-expanded" : "aria-pressed", button.matches(".mod-active"));
  }
}

function watch(panel, signal) {
  let focused = null;
  let inSight = null;

  function passFocusOn() {
    if (!focused || isUsable(focused)) return;
    const active = document.activeElement;
    if (active !== focused && !active.contains(panel)) return;
    const heirs = HEIRS_OF_THE_FOCUS.flatMap((selector) => [...panel.querySelectorAll(selector)]);
    heirs.find(isUsable)?.focus({ preventScroll: true });
  }

  // An answer to a button must not appear out of sight.
  function showAnswer() {
    const answer = [...panel.querySelectorAll(".gk-answer")].find(isUsable);
    if (answer && answer !== inSight) answer.scrollIntoView({ block: "nearest" });
    inSight = answer;
  }

  // A page that was scrolled down to a button must not show its next screen from there.
  let screen = null;
  function showScreenFromTop() {
    const now = [...panel.querySelectorAll(".gk-setup, .gk-board")].find(isUsable);
    if (screen && now && now !== screen) panel.scrollIntoView({ block: "start" });
    screen = now ?? screen;
  }

  let frame = null;
  function lookSoon() {
    frame ??= setTimeout(() => {
      frame = null;
      describe(panel);
      passFocusOn();
      showScreenFromTop();
      showAnswer();
    }, 60);
  }

  const remember = ({ target, type }) => {
    const inside = panel.contains(target) && !target.closest(".gk-picture");
    focused = inside && type === "focusin" ? target : inside ? focused : null;
  };
  for (const type of ["focusin", "pointerdown"]) addEventListener(type, remember, { capture: true, signal });
  panel.addEventListener(
    "keydown",
    (event) => {
      const presses = ["Enter", " "].includes(event.key) && !(event.shiftKey || event.ctrlKey || event.metaKey);
      if (presses && event.target.matches("button, a")) event.stopPropagation();
    },
    { signal },
  );
  const changes = new MutationObserver(lookSoon);
  changes.observe(panel, { subtree: true, childList: true, attributeFilter: ["class", "style", "disabled"] });
  signal.addEventListener("abort", () => changes.disconnect());
  lookSoon();
}

function render({ el }) {
  const lifetime = new AbortController();
  // A widget is rendered before it is put into its panel.
  const waiting = setInterval(() => {
    const panel = el.closest(".gk-panel");
    if (!panel) return;
    clearInterval(waiting);
    watch(panel, lifetime.signal);
  }, 30);
  return () => {
    clearInterval(waiting);
    lifetime.abort();
  };
}

export default { render };

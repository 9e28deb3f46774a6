// Names, states and the focus for the ipywidgets controls of one panel.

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
    button.setAttribute("aria-pressed", button.matches(".mod-active"));
  }
}

function watch(panel, signal) {
  let focused = null;

  function passFocusOn() {
    if (!focused || isUsable(focused)) return;
    const active = document.activeElement;
    if (active !== focused && !active.contains(panel)) return;
    [...panel.querySelectorAll(".gk-picture")].find(isUsable)?.focus({ preventScroll: true });
  }

  let frame = null;
  function lookSoon() {
    frame ??= setTimeout(() => {
      frame = null;
      describe(panel);
      passFocusOn();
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

// Whether Python can still answer. A kernel is called gone only on Jupyter's own word, never for being slow.

const LOOK_EVERY_MS = 500;
const PATIENCE_MS = 2500;
const ENDED = ["restarting", "autorestarting", "terminating", "dead"];

// Calls `report(state, words)` when the state changes among "live", "waiting", "offline" and "gone".
// Returns a function that sends a message to Python and waits for a sign of life.
function watchConnection(model, el, report, signal) {
  const kernelNow = () => model.widget_manager?.kernel; // not every host has one to show
  const kernel = kernelNow();
  let [ended, offlineSince, askedAt, said] = [false, null, null, ""];

  function state() {
    const recovery = model.get("recovery");
    // The layout is a widget of the same kernel, and says whether it was only restored from a saved notebook.
    ended ||= Boolean(kernel && (ENDED.includes(kernel.status) || kernel.isDisposed || kernelNow()?.id !== kernel.id));
    if (ended || model.get("layout")?.comm_live === false) {
      return ["gone", `Python has stopped or was restarted, so clicks here do nothing. ${recovery}`];
    }
    if (model.get("offline")) return ["offline", model.get("offline")];
    const now = performance.now();
    offlineSince = kernel && kernel.connectionStatus !== "connected" ? (offlineSince ?? now) : null;
    if (offlineSince !== null && now - offlineSince > PATIENCE_MS) {
      return ["offline", `The connection to the server is lost. If it does not return, start the server again. ${recovery}`];
    }
    if (askedAt === null || now - askedAt < PATIENCE_MS) return ["live", ""];
    if (kernel?.status === "busy") return ["waiting", "Python is busy. Your click will be answered when it is free."];
    return ["waiting", `Python has not answered yet. If this lasts, it has stopped. ${recovery}`];
  }

  function look() {
    const [name, words] = state();
    if (words !== said) report(name, (said = words));
    return name;
  }

  function answered() {
    askedAt = null;
    if (said || model.get("offline")) look();
  }

  const timer = setInterval(look, LOOK_EVERY_MS);
  kernel?.statusChanged.connect(look);
  model.on("change:revision", answered);
  model.on("msg:custom", answered);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    kernel?.statusChanged.disconnect(look);
    model.off("change:revision", answered);
    model.off("msg:custom", answered);
  });

  function ask(content) {
    if (look() === "gone") return;
    askedAt ??= performance.now();
    model.send(content);
  }

  // Jupyter's own buttons never notice that nobody answers, and Voila is not told when its kernel is ended.
  const isOurButton = (target) => target.closest?.(".jupyter-button")?.closest(".gk-panel")?.contains(el);
  addEventListener("click", ({ target }) => isOurButton(target) && ask({}), { signal });
  return ask;
}

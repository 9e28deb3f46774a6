// Before ipywidgets shows the still pictures of a reopened notebook, it asks the kernel which widgets are live.
// JupyterLite never answers, so it would say "Loading widget..." for ever. The question is only asked of a
// kernel that has made no widget, so the answer is "none".

const waiting = setInterval(() => {
  const panels = [...(window.jupyterapp?.shell.widgets("main") ?? [])];
  const kernel = panels.map((panel) => panel.sessionContext?.session?.kernel).find(Boolean);
  if (!kernel) return;
  clearInterval(waiting);
  Object.getPrototypeOf(kernel).requestCommInfo = async () => ({ content: { status: "ok", comms: {} } });
}, 50);

// help.js is put in front of this file.

function render({ model, el }) {
  const help = helpDialog(model.get("description"), () => model.send({}));
  const opener = Object.assign(document.createElement("button"), { textContent: model.get("description") });
  opener.className = "jupyter-widgets jupyter-button widget-button";
  opener.style.width = "auto";
  opener.onclick = () => help.open();
  el.style.flex = "none";
  el.append(opener, help.dialog);
  const fill = () => help.fill(model.get("html"));
  model.on("change:html", fill);
  fill();
  return () => model.off("change:html", fill);
}

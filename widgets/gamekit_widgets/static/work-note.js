// work.py puts copy.js in front of this file.

const TIME_TO_SAVE_MS = 10_000;
const CANNOT_SAVE = "This editor gives a picture no way to write into the notebook.";
const DID_NOT_SAVE = "Jupyter has not confirmed that it saved the notebook.";
const PASTE = `To keep them, and to get marks for them, paste this line at the end of this picture's cell,
  in place of any earlier one. Then run that cell, and save.`;
const NAME_IT = "To get a line of code that keeps them, give the picture a name in its cell: mine = ...";

function render({ model, el }) {
  el.classList.add("gk-work-note");
  el.innerHTML = `<div hidden><p role="alert"></p><div><textarea readonly rows="2" aria-label="Line to paste"></textarea>
    <button type="button" class="jupyter-button" style="width: auto; flex: none; margin: 2px">Copy</button></div></div>`;
  const [box, words, field, button] = ["div", "p", "textarea", "button"].map((tag) => el.querySelector(tag));
  button.onclick = () => copy(field, button);
  let timer;

  function show(why) {
    const line = (field.value = model.get("line"));
    const title = Object.assign(document.createElement("b"), { textContent: "Your clicks are not saved. " });
    words.replaceChildren(title, `${why} ${line ? PASTE : NAME_IT}`);
    field.parentElement.hidden = !line;
    box.hidden = false;
  }

  function update() {
    clearTimeout(timer);
    const canSave = Boolean(model.widget_manager?.context?.model?.cells); // as in keeper.js
    if (model.get("is_kept")) box.hidden = true;
    else if (!canSave) show(CANNOT_SAVE);
    else if (!box.hidden) show(DID_NOT_SAVE);
    else timer = setTimeout(show, TIME_TO_SAVE_MS, DID_NOT_SAVE);
  }

  const events = ["change:is_kept", "change:line"];
  for (const event of events) model.on(event, update);
  update();
  return () => {
    clearTimeout(timer);
    for (const event of events) model.off(event, update);
  };
}

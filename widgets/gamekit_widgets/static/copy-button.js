// copy_button.py puts copy.js in front of this file.

function render({ model, el }) {
  const button = copyButton(() => el.parentElement.querySelector("input"));
  button.title = model.get("label");
  el.append(button);
}

export default { render };

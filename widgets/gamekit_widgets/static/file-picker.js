function render({ model, el }) {
  el.classList.add("gk-file-picker");
  el.innerHTML = `<button type="button" class="jupyter-widgets jupyter-button widget-button widget-upload"></button>
    <input type="file" hidden>`;
  const [button, input] = el.children;
  button.textContent = model.get("description");
  input.accept = model.get("accept");
  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    if (!file) return;
    const fits = file.size > 0 && file.size <= model.get("most_bytes");
    const buffers = fits ? await file.arrayBuffer().then((content) => [content], () => []) : [];
    input.value = ""; // so that the same file can be chosen again
    model.send({ name: file.name, size: file.size }, undefined, buffers);
  });
}

export default { render };

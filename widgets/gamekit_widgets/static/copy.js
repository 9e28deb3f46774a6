// Put in front of each script that needs a Copy button.

const COPIED_FOR_MS = 4000;

/** A button that copies the text of the input that `field()` gives. */
function copyButton(field) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: "Copy" });
  button.className = "jupyter-button gk-copy";
  button.style.cssText = "width: auto; flex: none; margin: 2px";
  button.addEventListener("click", async () => {
    let isCopied = true;
    try {
      await navigator.clipboard.writeText(field().value);
    } catch {
      // The clipboard is shut on a page without HTTPS, and in some editors' frames.
      field().select();
      isCopied = document.execCommand("copy");
    }
    button.textContent = isCopied ? "Copied" : "Press Ctrl+C";
    setTimeout(() => (button.textContent = "Copy"), COPIED_FOR_MS);
  });
  return button;
}

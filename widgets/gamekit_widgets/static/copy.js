// Put in front of each script that has a Copy button.

const COPIED_FOR_MS = 4000;

async function copy(field, button) {
  let isCopied = true;
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // The clipboard is shut on a page without HTTPS, and in some editors' frames.
    field.select();
    isCopied = document.execCommand("copy");
  }
  button.textContent = isCopied ? "Copied" : "Press Ctrl+C";
  setTimeout(() => (button.textContent = "Copy"), COPIED_FOR_MS);
}

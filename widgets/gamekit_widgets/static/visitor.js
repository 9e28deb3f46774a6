// The key stays in this browser, so a visitor finds their games again after a reload and nobody else does.
function visitorKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  const fresh = [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    if (!localStorage.getItem("gamekit-visitor")) localStorage.setItem("gamekit-visitor", fresh);
    return localStorage.getItem("gamekit-visitor");
  } catch {
    return fresh;
  }
}

function render({ model }) {
  model.set("key", visitorKey());
  model.save_changes();
}

export default { render };

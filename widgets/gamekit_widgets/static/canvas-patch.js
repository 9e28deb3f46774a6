// Redrawing: only the nodes that differ are touched, so the browser lays out and paints little.

function patchChildren(shown, wanted) {
  const old = [...shown.childNodes];
  const fresh = [...wanted.childNodes];
  while (old.length && fresh.length && old.at(-1).isEqualNode(fresh.at(-1))) {
    old.pop();
    fresh.pop();
  }
  const tail = old.length ? old.at(-1).nextSibling : shown.firstChild;
  fresh.forEach((node, n) => (n < old.length ? patchNode(old[n], node) : shown.insertBefore(node, tail)));
  old.slice(fresh.length).forEach((node) => node.remove());
}

function patchNode(shown, wanted) {
  if (shown.isEqualNode(wanted)) return;
  if (shown.nodeName !== wanted.nodeName || !shown.attributes) return shown.replaceWith(wanted);
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  patchChildren(shown, wanted);
}

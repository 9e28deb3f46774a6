// Redrawing. Groups that are as they were are not even parsed, and of the rest only the nodes that differ
// are touched, so the browser lays out and paints little.

const UNCHANGED = "data-unchanged";

// The nesting of <g> and <svg> in markup. `between` is the markup around a group's inner groups.
function outline(markup) {
  const open = [{ tag: "", start: 0, read: 0, inner: [], between: [] }];
  for (const { 0: tag, 1: closes, index } of markup.matchAll(/<(\/?)(?:g|svg)(?: [^>]*)?(?<!\/)>/g)) {
    const group = open.at(-1);
    const end = index + tag.length;
    group.between.push(markup.slice(group.read, index));
    if (!closes) open.push({ tag, start: index, read: end, inner: [], between: [] });
    else if (open.length > 1) {
      Object.assign(open.pop(), { whole: markup.slice(group.start, end), closing: tag });
      open.at(-1).inner.push(group);
      open.at(-1).read = end;
    }
  }
  // Markup that is not one well-formed drawing is taken as it comes.
  return open[0].inner[0]?.whole === markup.trim() ? open[0].inner[0] : { whole: markup, inner: [], between: [] };
}

// The markup of `fresh`, with a stand-in for each group that `old` has in the same place.
function abridged(old, fresh) {
  const hasFrame = fresh.whole.includes("data-frame=");
  if (!hasFrame && fresh.closing === "</g>" && old.whole === fresh.whole) return `<g ${UNCHANGED}></g>`;
  const linedUp =
    fresh.inner.length > 0 &&
    old.between.length === fresh.between.length &&
    old.between.every((markup, n) => markup === fresh.between[n]) &&
    old.inner.every((group, n) => frameKey(group) === frameKey(fresh.inner[n]));
  if (!linedUp) return fresh.whole;
  const inner = fresh.inner.map((group, n) => fresh.between[n] + abridged(old.inner[n], group));
  return fresh.tag + inner.join("") + fresh.between.at(-1) + fresh.closing;
}

// Frames leave their place in the drawing, so they must be the same ones.
const frameKey = (group) => (group.closing === "</g>" ? "" : (group.tag.match(/data-frame="[^"]*"/)?.[0] ?? "svg"));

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
  if (wanted.hasAttribute?.(UNCHANGED) || shown.isEqualNode(wanted)) return;
  if (shown.nodeName !== wanted.nodeName || !shown.attributes) return shown.replaceWith(wanted);
  if (shown.open) wanted.open = true; // What a person has unfolded stays so.
  for (const name of shown.getAttributeNames()) if (!wanted.hasAttribute(name)) shown.removeAttribute(name);
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  patchChildren(shown, wanted);
}

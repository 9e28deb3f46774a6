// Frames (see svg.frame). Each is lifted out of the drawing into a box that the browser scrolls,
// which brings panning by touch, wheel and keyboard focus with it.

const MOST_ZOOM = 2;
const ZOOM_STEP = 1.3;
const DRAG_PIXELS = 6;

const numbers = (text) => text.split(" ").map(Number);
const percent = (part, whole) => `${(100 * part) / whole}%`;

class Frame {
  constructor() {
    this.el = document.createElement("div");
    this.el.className = "gk-frame";
    this.el.innerHTML = `<div class="gk-scroller" tabindex="0" role="group"></div>
      <div class="gk-zoom"><button type="button" aria-label="Zoom out" title="Zoom out">−</button><button
        type="button" aria-label="Zoom in" title="Zoom in">+</button></div>`;
    [this.scroller, this.buttons] = this.el.children;
    this.zoom = 1;
    const [out, into] = this.buttons.children;
    out.onclick = () => this.zoomBy(1 / ZOOM_STEP);
    into.onclick = () => this.zoomBy(ZOOM_STEP);
    this.scroller.onscroll = () => this.remember();
    new ResizeObserver(() => this.restore()).observe(this.el);
    this.listenToMouse();
    this.listenToPinch();
  }

  // `nested` is the frame as Python drew it, `paper` the size of the whole drawing, and `before` its neighbour.
  show(nested, paper, before) {
    const [x, y, width, height] = ["x", "y", "width", "height"].map((name) => +nested.getAttribute(name));
    const { extent, focus, zooms } = nested.dataset;
    const view = numbers(nested.getAttribute("viewBox"));
    const moved = before.nextSibling !== this.el || String(this.size) !== String([width, height]);
    const grown = extent !== this.extent?.join(" ");
    [this.extent, this.size] = [numbers(extent), [width, height]];
    Object.assign(this.el.style, {
      left: percent(x, paper.width),
      top: percent(y, paper.height),
      width: percent(width, paper.width),
      height: percent(height, paper.height),
    });
    this.scroller.setAttribute("aria-label", `${nested.getAttribute("aria-label")}. Drag or scroll to see more.`);
    this.buttons.hidden = !zooms;
    for (const name of nested.getAttributeNames()) nested.removeAttribute(name);
    nested.setAttribute("viewBox", extent);
    nested.setAttribute("role", "none");
    nested.setAttribute("font-family", paper.font);
    patchChildren(this.scroller, { childNodes: [nested] });
    if (before.nextSibling !== this.el) before.after(this.el);
    this.scale();
    this.centre ??= [view[0] + view[2] / 2, view[1] + view[3] / 2];
    if (moved || grown) this.restore();
    if (focus && focus !== this.focus) this.reveal(numbers(focus));
    this.focus = focus;
  }

  scale() {
    const [, , width, height] = this.extent;
    const least = Math.min(1, this.size[0] / width, this.size[1] / height);
    this.zoom = Math.min(MOST_ZOOM, Math.max(least, this.zoom));
    this.el.style.setProperty("--gk-content-width", `${(100 * this.zoom * width) / this.size[0]}cqw`);
  }

  // A point of the drawing in the window's pixels, and back.
  toWindow([x, y]) {
    return new DOMPoint(x, y).matrixTransform(this.scroller.firstChild.getScreenCTM());
  }

  fromWindow({ x, y }) {
    const point = new DOMPoint(x, y).matrixTransform(this.scroller.firstChild.getScreenCTM().inverse());
    return [point.x, point.y];
  }

  middle() {
    const box = this.scroller.getBoundingClientRect();
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }

  bring(point, to = this.middle()) {
    const from = this.toWindow(point);
    this.scroller.scrollBy(from.x - to.x, from.y - to.y);
  }

  remember() {
    if (this.scroller.clientWidth) this.centre = this.fromWindow(this.middle());
  }

  restore() {
    if (this.scroller.clientWidth) this.bring(this.centre);
  }

  reveal(point) {
    if (!this.scroller.clientWidth) return;
    const { x, y } = this.toWindow(point);
    const box = this.scroller.getBoundingClientRect();
    if (x < box.left + 20 || x > box.right - 20 || y < box.top + 20 || y > box.bottom - 20) this.bring(point);
  }

  zoomBy(factor, about = this.middle()) {
    if (this.buttons.hidden) return;
    const point = this.fromWindow(about);
    this.zoom *= factor;
    this.scale();
    this.bring(point, about);
    this.remember();
  }

  listenToMouse() {
    const { scroller } = this;
    let start = null;
    let dragged = false;
    scroller.addEventListener("pointerdown", (event) => {
      const onScrollbar = event.target === scroller;
      const held = { x: event.x, y: event.y, left: scroller.scrollLeft, top: scroller.scrollTop };
      [start, dragged] = [event.pointerType === "mouse" && !onScrollbar ? held : null, false];
    });
    scroller.addEventListener("pointermove", (event) => {
      if (!start || event.buttons !== 1) return;
      if (!dragged && Math.hypot(event.x - start.x, event.y - start.y) < DRAG_PIXELS) return;
      scroller.setPointerCapture(event.pointerId);
      scroller.scrollTo(start.left + start.x - event.x, start.top + start.y - event.y);
      dragged = true;
    });
    scroller.addEventListener("pointerup", () => (start = null));
    scroller.addEventListener("click", (event) => dragged && event.stopPropagation(), true);
    const wheel = (event) => {
      if (!event.ctrlKey || this.buttons.hidden) return; // a pinch on a touchpad comes with ctrlKey too
      event.preventDefault();
      this.zoomBy(Math.exp(-Math.max(-30, Math.min(30, event.deltaY)) / 120), event);
    };
    scroller.addEventListener("wheel", wheel, { passive: false });
  }

  listenToPinch() {
    let apart = 0;
    const pinch = (event) => {
      if (event.touches.length !== 2 || this.buttons.hidden) return;
      const [a, b] = event.touches;
      const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      const between = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
      if (event.type === "touchmove" && apart) this.zoomBy(now / apart, between);
      if (event.cancelable) event.preventDefault();
      apart = now;
    };
    for (const type of ["touchstart", "touchmove"]) this.scroller.addEventListener(type, pinch, { passive: false });
  }
}

// Takes the frames out of `drawing` and shows them in `parent`. `frames` keeps each, by key, with its zoom and place.
function liftFrames(drawing, frames, parent) {
  const nested = [...drawing.querySelectorAll("[data-frame]")];
  const keys = nested.map((one) => one.dataset.frame);
  nested.forEach((one) => one.remove());
  for (const [key, frame] of frames) if (!keys.includes(key)) frame.el.remove();
  if (!nested.length) return () => {};
  const root = drawing.firstElementChild;
  const [, , width, height] = numbers(root.getAttribute("viewBox"));
  const paper = { width, height, font: root.getAttribute("font-family") };
  // Frames can be measured only once the drawing around them is in place.
  return () =>
    nested.forEach((one, n) => {
      if (!frames.has(keys[n])) frames.set(keys[n], new Frame());
      frames.get(keys[n]).show(one, paper, frames.get(keys[n - 1])?.el ?? parent.firstChild);
    });
}

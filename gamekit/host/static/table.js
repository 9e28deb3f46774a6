// A table's page. The canvas and the help are the notebook's own; only the way to Python differs.

import canvas from "./canvas.js";
import help from "./help.js";

const FOR_GOOD = 4000;
const AGAIN_MS = 1000;
const part = (id) => document.getElementById(id);
const title = document.title;

// What a widget expects of its model.
function modelOf(values, send) {
  const events = new EventTarget();
  return {
    get: (name) => values[name],
    on: (name, listener) => events.addEventListener(name, listener),
    off: (name, listener) => events.removeEventListener(name, listener),
    send,
    take(news) {
      Object.assign(values, news);
      for (const name in news) events.dispatchEvent(new Event(`change:${name}`));
    },
  };
}

let socket;
const send = (content) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(content));
const board = modelOf({ _pieces: [], _assembly: [], prompt: "", message: "", recovery: "Your game is kept." }, send);
const rules = modelOf({ description: "How to play" }, async () => {
  if (!rules.get("html")) rules.take({ html: await (await fetch("/files/rules.html")).text() });
});

function show(news) {
  if (news.go) return location.assign(news.go);
  board.take(news);
  // Python has made these from templates, in which a name is only text.
  for (const id of ["log", "sheet", "review"]) if (id in news && part(id)) part(id).innerHTML = news[id];
  for (const id of ["yourTurn", "start", "over", "canReview", "answered", "rematchOpen"]) {
    if (part(id)) part(id).hidden = !board.get(id);
  }
  if (news.name) part("name").textContent = news.name;
  if (news.answered) part("questions").hidden = true;
  if (news.over) scrollTo(0, 0);
  if (news.yourTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  part("undo").disabled = !board.get("undo");
  document.title = board.get("yourTurn") ? `Your turn: ${title}` : title;
}

function connect() {
  const address = `/socket/${document.querySelector("main").dataset.token}?width=${part("canvas").clientWidth}`;
  const own = (socket = new WebSocket(location.origin.replace("http", "ws") + address));
  own.onmessage = ({ data }) => {
    part("connection").hidden = true;
    show(JSON.parse(data));
  };
  own.onclose = ({ code, reason }) => {
    part("connection").textContent = reason || "The connection is lost. Your game is kept, and this page keeps trying.";
    part("connection").hidden = false;
    if (code !== FOR_GOOD) return setTimeout(() => own === socket && connect(), AGAIN_MS);
    socket = null;
    part("canvas").hidden = true;
  };
}

// After a phone was locked, its old connection may be dead and not know it.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  connect();
});
for (const [id, button] of Object.entries({ undo: "undo", start: "start", rematch: "rematch", canReview: "review" })) {
  part(id)?.addEventListener("click", (event) => event.detail < 2 && send({ button }));
}
part("questions")?.addEventListener("submit", (event) => {
  event.preventDefault();
  send({ button: "answers", fun: "", clear: "", ...Object.fromEntries(new FormData(event.target)) });
});

canvas.render({ model: board, el: part("canvas") });
help.render({ model: rules, el: part("help") });
connect();

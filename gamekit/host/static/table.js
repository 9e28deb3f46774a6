// A table's page. The board is the notebook's own; only the way to Python differs.

import { mountBoard } from "./board.js";

const FOR_GOOD = 4000;
const AGAIN_MS = 1000;
const main = document.querySelector("main");
const title = document.title;
let socket;
const board = mountBoard(main, (message) => socket?.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message)));

function show(message) {
  const [values, ...pieces] = message.split("\0"); // See sockets.py.
  const news = JSON.parse(values);
  for (let n = 0; n < pieces.length; n += 2) news[pieces[n]] = pieces[n + 1];
  if (news.go) return location.assign(news.go);
  if (news.sheet && !main.querySelector(".gk-sheets")) scrollTo(0, 0);
  board.take({ ...news, offline: "", recovery: "Your game is kept." });
  if ("yourTurn" in news) document.title = news.yourTurn ? `Your turn: ${title}` : title;
  if (news.yourTurn && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
}

function connect() {
  const address = `/socket/${main.dataset.token}?width=${main.clientWidth}`;
  const own = (socket = new WebSocket(location.origin.replace("http", "ws") + address));
  own.onmessage = ({ data }) => show(data);
  own.onclose = ({ code, reason }) => {
    board.take({ offline: reason || "The connection is lost. Your game is kept, and this page keeps trying." });
    if (code !== FOR_GOOD) return setTimeout(() => own === socket && connect(), AGAIN_MS);
    socket = null;
    board.close();
    document.title = title;
    main.className = "narrow";
    main.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: reason }));
  };
}

// After a phone was locked, its old connection may be dead and not know it.
document.addEventListener("visibilitychange", () => {
  if (document.hidden || !socket) return;
  socket.onclose = socket.onmessage = null;
  socket.close();
  connect();
});
connect();

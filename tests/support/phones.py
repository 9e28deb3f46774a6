"""A visitor of `gamekit host` without a browser: the same forms and the same socket."""

import json
from http.cookiejar import CookieJar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import websocket

from tests.support.controls import offered
from tests.support.servers import PATIENCE


class Visitor:
    """A browser's requests and cookies."""

    def __init__(self, host):
        self.host, self.cookies = host, CookieJar()
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies))

    def ask(self, link, origin=None, **form):
        """The status, the text and the address after redirects. With a form, it is a POST."""
        link = self.host.address + link if link.startswith("/") else link
        request = Request(link, urlencode(form).encode() or None, {"Origin": origin or self.host.address})
        try:
            answer = self._opener.open(request, timeout=PATIENCE)
        except HTTPError as refusal:
            answer = refusal
        with answer:
            return answer.status, answer.read().decode(), answer.url

    def sit(self, name, **where):
        """The link of a seat: at `table=1`, or at a new table of `size=3`."""
        status, text, link = self.ask(f"/?code={self.host.code}", name=name, **where)
        assert status == 200, text
        return link

    def projector(self, table):
        self.ask(self.host.host_link)
        cookie = "; ".join(f"{each.name}={each.value}" for each in self.cookies)
        return Phone(f"{self.host.address}/seat/{table}", cookie=cookie)


def values_in(message):
    """The values in a message from the server, as table.js reads them."""
    values, *pieces = message.split("\0")
    return json.loads(values) | dict(zip(pieces[::2], pieces[1::2], strict=True))


class Phone:
    """An open page of a seat. `heard` is all that it has received, and `shown` the newest of each value."""

    def __init__(self, link, **options):
        address = link.replace("http", "ws", 1).replace("/seat/", "/socket/")
        self.socket = websocket.create_connection(
            f"{address}?width=390", timeout=PATIENCE, http_no_proxy=["127.0.0.1"], **options
        )
        self.heard, self.shown, self.closed = [], {}, ""
        self.hear()

    def hear(self):
        """Wait for one message, or for the reason why the server closes."""
        kind, data = self.socket.recv_data()
        if kind == websocket.ABNF.OPCODE_CLOSE:
            self.closed = data[2:].decode() or str(int.from_bytes(data[:2]))
        else:
            self.heard.append(data.decode())
            self.shown |= values_in(data.decode())
        return self.shown

    def until(self, name):
        while not self.shown.get(name):
            assert not self.closed, self.closed
            self.hear()
        return self.shown[name]

    def say(self, **content):
        self.socket.send(json.dumps(content))
        return self.hear()

    def press(self, name, value=None):
        return self.say(press=name, value=value)

    def offers(self, press):
        return press in offered(self.shown)

    def play(self, action):
        return self.say(target=f"play:{action}", revision=self.shown["revision"])

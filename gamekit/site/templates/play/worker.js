// Python, with the page's controller in it. Messages go both ways as JSON text.

import { loadPyodide } from "./pyodide.mjs";

const START = `
import io, json, lzma, site, zipfile
archive = zipfile.ZipFile(io.BytesIO(lzma.decompress(packages.to_bytes())))
archive.extractall(site.getsitepackages()[0])

from gamekit_widgets.page.controller import PageController
from gamekit_widgets.screen import Screen

screen = Screen(lambda news: send(json.dumps(news)))
page = PageController(screen, preview=json.loads(archive.read("previews.json")).get)
lambda message: screen.receive(json.loads(message))
`;

const fail = (error) => postMessage({ failure: error.message.trim().split("\n").pop() });

// Pyodide has no option for packed files, and would wait for ever for one that it cannot fetch.
const plainFetch = fetch;
self.fetch = async (address, options) => {
  const isPacked = /(\.wasm|stdlib\.zip)$/.test(address);
  const response = await plainFetch(isPacked ? `${address}.gzip` : address, options).catch(() => null);
  if (!response?.ok) {
    const error = new Error(`${String(address).split("/").pop()} could not be fetched.`);
    fail(error);
    throw error;
  }
  if (!isPacked) return response;
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(unpacked, { headers: { "Content-Type": "application/wasm" } });
};

async function start() {
  const [python, packages] = await Promise.all([
    loadPyodide({ indexURL: new URL(".", location).href }),
    fetch("packages.zip.lzma").then((response) => response.arrayBuffer()),
  ]);
  const globals = python.toPy({ send: (text) => postMessage(text) });
  globals.set("packages", packages);
  return python.runPython(START, { globals });
}

start().then((receive) => (onmessage = ({ data }) => void receive(data)), fail);

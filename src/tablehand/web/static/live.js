// Keeps #live as the server draws it, over a socket that reconnects by itself.

const SILENCE_MS = 10000; // The server speaks every few seconds, if only to say it is there.
const LONGEST_RETRY_MS = 3000;
const SEAM = ' id="'; // Where patches.py cuts a page into pieces.

/** What this page has selected. It lives in the address, so a reload keeps it. */
const ui = Object.fromEntries(new URLSearchParams(location.search));
let socket;
let version = 0;
let waiting = [];
let pieces = [];
let silence;
let failures = 0;

const isOpen = () => socket?.readyState === WebSocket.OPEN;

/** Change the selections (null or "" clears one), and resolve once the page shows them. */
export function select(changes = {}) {
  for (const [key, value] of Object.entries(changes)) {
    if (value) ui[key] = value;
    else delete ui[key];
  }
  const query = new URLSearchParams(ui).toString();
  if (query !== location.search.slice(1)) history.replaceState(null, "", query ? `?${query}` : location.pathname);
  version += 1;
  if (!isOpen()) return Promise.resolve();
  socket.send(JSON.stringify({ version, ui }));
  return new Promise((resolve) => waiting.push(resolve));
}

export function setOffline(offline) {
  document.getElementById("offline").hidden = !offline;
}

function release() {
  waiting.forEach((resolve) => resolve());
  waiting = [];
}

function morph(html, current) {
  Idiomorph.morph(document.getElementById("live"), html, {
    morphStyle: "innerHTML",
    callbacks: {
      beforeNodeMorphed(old) {
        if (!old.matches) return true;
        // A control that is sent as it changes is the user's until the server has caught up.
        const ahead = !current && old.matches("[data-ui-input], [data-change]");
        return !(ahead || old.matches("[data-static], [data-dirty]"));
      },
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
  document.dispatchEvent(new Event("drawn"));
}

function hear(event) {
  const message = JSON.parse(event.data);
  expectMore();
  if (message.error) return;
  failures = 0;
  setOffline(false);
  const current = message.version === version;
  pieces = message.patch?.flatMap((part) => (Array.isArray(part) ? pieces.slice(...part) : part)) ?? pieces;
  // Controls that were left alone while a change was on its way are put right once it has landed.
  if (message.patch || (current && waiting.length)) morph(pieces.join(SEAM), current);
  if (message.patch) document.dispatchEvent(new Event("changed"));
  if (current) {
    document.body.dataset.connected = "";
    release();
  }
}

function expectMore() {
  clearTimeout(silence);
  silence = setTimeout(() => lost({}), SILENCE_MS);
}

function lost({ code }) {
  socket.onclose = socket.onmessage = socket.onopen = null;
  socket.close();
  clearTimeout(silence);
  delete document.body.dataset.connected;
  release();
  // Turned away, not cut off: the page itself will say why.
  if (code === 1008) return location.reload();
  setOffline(true);
  silence = setTimeout(connect, Math.min(LONGEST_RETRY_MS, 250 * 2 ** failures++));
}

function connect() {
  socket = new WebSocket(location.origin.replace("http", "ws") + document.body.dataset.live);
  socket.onopen = () => select();
  socket.onmessage = hear;
  socket.onclose = lost;
  expectMore();
}

export function start() {
  connect();
  addEventListener("offline", () => lost({}));
  // A phone that slept may hold a socket that is dead and does not know it.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden || !isOpen()) return;
    select();
    clearTimeout(silence);
    silence = setTimeout(() => lost({}), LONGEST_RETRY_MS);
  });
}

// The two dialogs: one for the server's forms, and one above it for what the script must ask.

const dialog = document.getElementById("dialog");
const asking = document.getElementById("asking");
const TOAST_MS = 6000;
let toastTimer;

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Say what went wrong: in the open form if there is one. */
export function complain(message) {
  const place = dialog.open && dialog.querySelector(".problem");
  if (place) {
    place.textContent = message;
    dialog.scrollTop = 0;
    return;
  }
  const toast = document.getElementById("toast");
  toast.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

export function show(html) {
  dialog.innerHTML = html;
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  (dialog.querySelector("[autofocus]") ?? dialog.querySelector("[data-close]"))?.focus();
  document.dispatchEvent(new Event("drawn"));
}

/** A dialog as the server draws it. Undefined once a refusal has been shown instead. */
async function fetched(url) {
  try {
    const response = await fetch(url, { headers: { accept: "application/json" } });
    if (response.ok) return await response.text();
    complain((await response.json()).error.message);
  } catch {
    complain("The table cannot be reached. Try again in a moment.");
  }
}

export async function open(url) {
  const html = await fetched(url);
  if (html) show(html);
}

/** Draw the open roll card again, with this change to its line. */
export async function reviseCard(change) {
  const card = dialog.querySelector("[data-card]");
  if (!card) return;
  const html = await fetched(`${card.dataset.card}&${new URLSearchParams(change)}`);
  if (!html || !card.isConnected) return;
  const callbacks = {
    beforeNodeMorphed: (old) => !old.matches?.("[data-dirty]"),
    beforeAttributeUpdated: (name) => name !== "open",
  };
  Idiomorph.morph(dialog, html, { morphStyle: "innerHTML", callbacks });
}

export function close() {
  dialog.close();
}

/** Show `build(answer)` until one of its buttons answers. Closing it answers undefined. */
export function ask(title, build) {
  return new Promise((resolve) => {
    const answer = (value) => {
      asking.oncancel = null;
      asking.close();
      resolve(value);
    };
    const cancel = element("button", { className: "quiet", ariaLabel: "Close", onclick: () => answer() }, "✕");
    asking.replaceChildren(
      element("header", { className: "dialog-head" }, element("h2", { id: "asking-title" }, title), cancel),
      element("div", { className: "stack" }, ...build(answer)),
    );
    asking.oncancel = () => answer();
    asking.showModal();
    // A tap is waiting on this answer, but the page is the user's again.
    document.dispatchEvent(new Event("asked"));
  });
}

export const confirm = (title, yes, ...content) =>
  ask(title, (answer) => [
    ...content,
    element(
      "footer",
      {},
      element("button", { onclick: () => answer(false) }, "Cancel"),
      element("button", { className: "primary", onclick: () => answer(true) }, yes),
    ),
  ]);

export const report = (text) => ask("The table says", () => [element("pre", { tabIndex: 0 }, text)]);

// A click on the backdrop closes the dialog.
dialog.addEventListener("mousedown", (event) => {
  const box = dialog.getBoundingClientRect();
  const inside = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
  if (event.target === dialog && !inside) dialog.close();
});
dialog.addEventListener("close", () => dialog.open || dialog.replaceChildren());

// What each data- attribute does. The pages hold no script of their own.
//
//   data-send        a tap: lines, or a form's name and values      data-open      a dialog's address
//   data-form        a form, sent on submit                         data-upload    a form that posts a file
//   data-change      a line, sent with this control's value         data-ui        selections to make
//   data-ui-input    a control that is a selection                  data-key       a keyboard shortcut
//   data-revise      a control of the roll card
//   data-ui-search   a box whose text is a selection at each letter

import * as dialogs from "./dialogs.js";
import * as live from "./live.js";
import "./menus.js";
import "./story.js";
import { fieldsOf, preference, send, upload } from "./taps.js";

const body = document.body;
let queue = Promise.resolve();
let queued = 0;

/** One thing at a time, so that a roll follows the toggle tapped just before it. */
function inTurn(work) {
  queued += 1;
  body.dataset.busy = "";
  queue = queue.then(work).catch(console.error).then(() => {
    if (--queued === 0) delete body.dataset.busy;
  });
}

let sending = false;

/** A tap made while another is on its way was made at a page that is about to change. */
function tap(work) {
  if (sending) return;
  sending = true;
  inTurn(() => work().finally(() => (sending = false)));
}

function valueOf(input) {
  if (input.type !== "checkbox") return input.value;
  const ticked = document.querySelectorAll(`input[name="${CSS.escape(input.name)}"]:checked`);
  return Array.from(ticked, (box) => box.value).join(",");
}

function press(button) {
  const { id } = button;
  const seen = button.dataset.send;
  tap(async () => {
    const now = id ? document.getElementById(id)?.dataset.send : seen;
    if (!now) return;
    if (await send(JSON.parse(now), { fallback: button.dataset.fallback })) await live.select();
  });
}

/** A chip is read when its turn comes, since an earlier tap may have changed what it sets. */
function revise(control) {
  const { id, name, value } = control;
  inTurn(async () => {
    if (control.value === value) delete control.dataset.dirty;
    const now = control.matches("button") ? document.getElementById(id)?.value : value;
    if (now !== undefined) await dialogs.reviseCard({ key: name, value: now });
  });
}

function change(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

function step(button) {
  const input = button.parentElement.querySelector("input");
  const next = Number(input.value || input.placeholder || 0) + Number(button.dataset.step);
  change(input, Math.min(Number(input.max), Math.max(Number(input.min), next)));
}

function fill(button) {
  const input = document.getElementById(button.dataset.fill);
  const kept = "append" in button.dataset && input.value.trim() ? `${input.value}, ` : "";
  change(input, kept + button.value);
}

function showTab(button) {
  body.dataset.tab = button.dataset.tab;
  for (const other of button.parentElement.querySelectorAll("button")) other.setAttribute("aria-pressed", other === button);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const data = button.dataset;
  // The second half of a double tap would land on whatever the first half put there.
  if (data.send && (event.detail < 2 || "again" in data)) press(button);
  else if (data.open) inTurn(() => dialogs.open(data.open));
  else if (data.ui) inTurn(() => live.select(JSON.parse(data.ui)));
  else if ("revise" in data) revise(button);
  else if (data.step) step(button);
  else if (data.fill) fill(button);
  else if (data.tab) showTab(button);
  else if ("close" in data) dialogs.close();
  else if ("print" in data) print();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form.dataset.form || form.dataset.upload)) return;
  event.preventDefault();
  const fields = fieldsOf(form, event.submitter);
  const values = Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name)]));
  tap(async () => {
    const done = form.dataset.upload ? upload(form, event.submitter) : send({ form: form.dataset.form, values });
    if (!(await done)) return;
    if (!form.querySelector("[data-keep]")) {
      form.reset();
      form.querySelectorAll("[data-dirty]").forEach((input) => delete input.dataset.dirty);
    }
    await live.select();
  });
});

document.addEventListener("input", async ({ target }) => {
  target.dataset.dirty = "";
  if ("uiSearch" in target.dataset) inTurn(() => live.select({ [target.name]: target.value }));
  if (!target.dataset.complete) return;
  const typed = target.value;
  const { start, offers = [] } = await (await fetch(`${target.dataset.complete}?line=${encodeURIComponent(typed)}`)).json();
  if (target.value === typed) target.list.replaceChildren(...offers.map((offer) => new Option("", start + offer)));
});

document.addEventListener("change", ({ target: input }) => {
  const data = input.dataset;
  if (data.preference) localStorage.setItem(data.preference, input.checked ? "yes" : "no");
  if ("revise" in data) revise(input);
  else if ("uiInput" in data) {
    const changes = { [input.name]: valueOf(input) };
    delete data.dirty;
    inTurn(() => live.select(changes));
  } else if (data.change) {
    const [verb, words, options] = JSON.parse(data.change);
    const value = valueOf(input) || (input.type === "checkbox" ? "no" : (data.blank ?? ""));
    const typed = input.value;
    inTurn(async () => {
      await send({ lines: [[verb, words, { ...options, [input.name]: value }]] }, { keepDialog: true });
      if (input.value === typed) delete data.dirty;
      await live.select();
    });
  }
});

document.addEventListener("keydown", (event) => {
  const typing = event.target.closest("input, textarea, select");
  if (typing && event.key === "Escape") typing.blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const rows = [...document.querySelectorAll("button.who")];
  const picked = rows.findIndex((row) => row.ariaPressed === "true");
  const target = { j: rows[picked + 1], k: rows[picked - 1] }[event.key] ?? document.querySelector(`[data-key="${CSS.escape(event.key)}"]`);
  if (!target || event.repeat) return;
  event.preventDefault();
  if (target.matches("input")) target.focus();
  else target.click();
});

// A file dropped anywhere on an upload form is that form's file.
document.addEventListener("dragover", (event) => event.target.closest?.("[data-upload]") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const form = event.target.closest?.("[data-upload]");
  if (!form || !event.dataTransfer.files.length) return;
  event.preventDefault();
  form.elements.file.files = event.dataTransfer.files;
  form.requestSubmit();
});

const title = document.title;
let signalled = "";
const lastSeen = {};

/** Calls `act` on the element whenever what `read` gives of it is new. */
function whenNew(selector, read, act) {
  const element = document.querySelector(selector);
  const now = element ? read(element) : null;
  if (element && now !== lastSeen[selector]) act(element);
  lastSeen[selector] = now;
}

/** Only its own list scrolls: scrollIntoView would move the whole page under a thumb. */
function keepInView(band) {
  const list = band.closest(".scroll");
  const { top, bottom } = band.getBoundingClientRect();
  const edges = list.getBoundingClientRect();
  list.scrollTop += Math.min(top - edges.top - 8, Math.max(0, bottom - edges.bottom + 8));
}

function tumble(dice) {
  dice.classList.remove("landing");
  dice.getBoundingClientRect(); // An animation starts again only if the page is laid out without it.
  dice.classList.add("landing");
}

function drawn() {
  for (const box of document.querySelectorAll("[data-preference]")) box.checked = preference(box.dataset.preference);
  const signal = document.querySelector("[data-signal]")?.dataset.signal ?? "";
  document.title = signal ? `● Your move · ${title}` : title;
  if (signal && signal !== signalled && !sending && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  signalled = signal;
  whenNew("#roster .band.turn", (band) => band.querySelector(".name").textContent, keepInView);
  whenNew(".gm #notice", (notice) => notice.textContent, () => (document.getElementById("feed").scrollTop = 0));
  whenNew("[data-throw]", (dice) => dice.dataset.throw, tumble);
}

// On Back, Safari brings a page back as it was left: out of date, and busy with the tap that left it.
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.addEventListener("drawn", drawn);
// What someone else does can change the sum on an open roll card.
document.addEventListener("changed", () => queued || inTurn(() => dialogs.reviseCard({})));
document.addEventListener("asked", () => delete body.dataset.busy);
drawn();
if (body.dataset.live) live.start();

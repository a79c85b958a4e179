// What each data- attribute does. The pages hold no script of their own.
//
// On a button
//   data-send        a tap: lines, or a form's name and values
//   data-again       lets that tap be repeated quickly
//   data-fallback    the dialog to open if that tap needs more details
//   data-open        a dialog's address
//   data-close       closes the dialog
//   data-ui          selections to make
//   data-tab         a phone's tab to show
//   data-step        what to add to the number beside it
//   data-fill        the id of the box that takes its value; with data-append, after what is there
// On a form
//   data-form        its name in site.py
//   data-upload      the address that takes its fields, with its file or text as the body
// On a control
//   data-change      a line, sent with this control's value, or with data-blank if it is emptied
//   data-revise      redraws the [data-card] that holds it
//   data-ui-input    is a selection; data-ui-search is one at each letter
//   data-complete    the address that suggests how to go on
//   data-preference  is kept in this browser
//   data-keep        keeps its form filled in once it is sent
//   data-static      is left alone when the page is redrawn, as anything [data-dirty] is

import { drawAttention } from "./attention.js";
import * as dialogs from "./dialogs.js";
import "./keyboard.js";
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
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form.dataset.form || form.dataset.upload)) return;
  event.preventDefault();
  tap(async () => {
    // It is read when its turn comes, since a change to a roll card in it may still be on its way.
    const fields = fieldsOf(form, event.submitter);
    const values = Object.fromEntries([...fields.keys()].map((name) => [name, fields.getAll(name)]));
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

// A file dropped anywhere on an upload form is that form's file.
document.addEventListener("dragover", (event) => event.target.closest?.("[data-upload]") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const form = event.target.closest?.("[data-upload]");
  if (!form || !event.dataTransfer.files.length) return;
  event.preventDefault();
  form.elements.file.files = event.dataTransfer.files;
  form.requestSubmit();
});

function drawn() {
  for (const box of document.querySelectorAll("[data-preference]")) box.checked = preference(box.dataset.preference);
  drawAttention({ tapping: sending });
}

// On Back, Safari brings a page back as it was left: out of date, and busy with the tap that left it.
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.addEventListener("drawn", drawn);
// What someone else does can change the sum on an open roll card.
document.addEventListener("changed", () => queued || inTurn(() => dialogs.reviseCard({})));
document.addEventListener("asked", () => delete body.dataset.busy);
drawn();
if (body.dataset.live) live.start();

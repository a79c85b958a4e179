// What each data- attribute does. The pages hold no script of their own.
//
//   data-send        a tap: lines, or a form's name and values      data-open      a dialog's address
//   data-form        a form, sent on submit                         data-upload    a form that posts a file
//   data-change      a line, sent with this control's value         data-ui        selections to make
//   data-ui-input    a control that is a selection                  data-key       a keyboard shortcut
//   data-ui-open     a panel whose being open is a selection

import * as dialogs from "./dialogs.js";
import * as live from "./live.js";
import "./story.js";
import { fieldsOf, preference, redraw, send, upload } from "./taps.js";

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
    const rolled = Boolean(button.closest(".hand, .answers"));
    if (await send(JSON.parse(now), { fallback: button.dataset.fallback })) await redraw({ rolled });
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
  for (const other of button.parentElement.children) other.setAttribute("aria-pressed", other === button);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (!button) return;
  const data = button.dataset;
  // The second half of a double tap would land on whatever the first half put there.
  if (data.send && (event.detail < 2 || "again" in data)) press(button);
  else if (data.open) inTurn(() => dialogs.open(data.open));
  else if (data.ui) inTurn(() => live.select(JSON.parse(data.ui)));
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
    await redraw({});
  });
});

document.addEventListener("input", async ({ target }) => {
  target.dataset.dirty = "";
  if (!target.dataset.complete) return;
  const typed = target.value;
  const { start, offers = [] } = await (await fetch(`${target.dataset.complete}?line=${encodeURIComponent(typed)}`)).json();
  if (target.value === typed) target.list.replaceChildren(...offers.map((offer) => new Option("", start + offer)));
});

document.addEventListener("change", ({ target: input }) => {
  const data = input.dataset;
  if (data.preference) localStorage.setItem(data.preference, input.checked ? "yes" : "no");
  if ("uiInput" in data) {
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
      await redraw({});
    });
  }
});

document.addEventListener(
  "toggle",
  ({ target }) => target.dataset.uiOpen && inTurn(() => live.select({ [target.dataset.uiOpen]: target.open && "yes" })),
  { capture: true },
);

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
let aimedAt;

/** Sideways only: scrollIntoView would move the page under a thumb. */
function bringIntoRow(chip) {
  const row = chip.parentElement;
  const { left, right } = chip.getBoundingClientRect();
  const edges = row.getBoundingClientRect();
  row.scrollLeft += Math.min(left - edges.left, Math.max(0, right - edges.right));
}

function drawn() {
  for (const box of document.querySelectorAll("[data-preference]")) box.checked = preference(box.dataset.preference);
  const signal = document.querySelector("[data-signal]")?.dataset.signal ?? "";
  document.title = signal ? `● Your move · ${title}` : title;
  if (signal && signal !== signalled && !sending && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  signalled = signal;
  const target = document.querySelector(".targets [aria-pressed=true]");
  if (target && target.textContent !== aimedAt) bringIntoRow(target);
  aimedAt = target?.textContent;
}

// On Back, Safari brings a page back as it was left: out of date, and busy with the tap that left it.
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.addEventListener("drawn", drawn);
document.addEventListener("asked", () => delete body.dataset.busy);
drawn();
if (body.dataset.live) live.start();

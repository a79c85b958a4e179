// Sending a tap: once, however often the network makes us try; and asking for what it lacks.

import * as dialogs from "./dialogs.js";
import { setOffline } from "./live.js";
import { keyCard, keyDice } from "./pads.js";

const TRY_MS = 4000;
const GIVE_UP_MS = 30000; // Later than this, the tap would surprise the table more than its loss.
const NEEDS_DETAILS = ["syntax", "bad_value", "against_rules"];
const { element } = dialogs;

export const preference = (name) => localStorage.getItem(name) === "yes";

// crypto.randomUUID needs a secure origin, and a home network is not one.
const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("");

const unreachable = {
  error: { message: "The table could not be reached. When it is back, look at the feed before you tap again." },
};

async function deliver(payload) {
  const body = JSON.stringify({ ...payload, key: newKey() });
  // Only a campaign keeps retry keys, so nothing else is sent twice.
  const giveUp = Date.now() + (document.body.dataset.role ? GIVE_UP_MS : 0);
  for (;;) {
    const abort = new AbortController();
    const timer = setTimeout(() => giveUp > Date.now() && abort.abort(), TRY_MS);
    try {
      const headers = { "content-type": "application/json", accept: "application/json" };
      const response = await fetch(document.body.dataset.post, { method: "POST", headers, body, signal: abort.signal });
      const answer = await response.json();
      if ("connected" in document.body.dataset) setOffline(false);
      return answer;
    } catch {
      if (Date.now() > giveUp) return unreachable;
      setOffline(true);
      await new Promise((resolve) => setTimeout(resolve, 500));
    } finally {
      clearTimeout(timer);
    }
  }
}

function changes(differences) {
  const item = ({ before, after }) =>
    element("li", {}, element("del", {}, before), element("p", {}, after || "This no longer happens."));
  return element("ul", { className: "stack tight" }, ...differences.map(item));
}

function confirmSheetChanges(sheets) {
  const item = ({ title, lines }) =>
    element("li", {}, element("b", { dir: "auto" }, title), ...lines.map((line) => element("div", { dir: "auto" }, line)));
  const list = element("ul", { className: "stack tight plain" }, ...sheets.map(item));
  const note = element("p", { className: "muted small" }, "Changing back puts these back.");
  return dialogs.confirm("These sheets would change", "Change the rules", element("div", { className: "stack" }, list, note));
}

/** What to add to the tap before sending it again; undefined if the user gives it up. */
async function supply(answer, payload) {
  if (answer.dice?.length) {
    const dice = await keyDice(answer.dice);
    return dice && { dice: [...(payload.dice ?? []), ...dice] };
  }
  if (answer.card_for) {
    const card = await keyCard(answer.card_for, payload.cards ?? []);
    return card && { cards: [...(payload.cards ?? []), card] };
  }
  if (answer.sheet_changes) return (await confirmSheetChanges(answer.sheet_changes)) ? { confirm: true } : undefined;
  if (answer.differences) {
    const sure = await dialogs.confirm("Later entries would change", "Go ahead", changes(answer.differences));
    return sure ? { confirm: true } : undefined;
  }
  const sure = await dialogs.confirm("Against the rules", "Allow it anyway", element("p", {}, answer.error.message));
  return sure ? { force: true } : undefined;
}

/** Gives whether it was carried out. `fallback` is a form for a tap that needs more details. */
export async function send(tap, { fallback, keepDialog } = {}) {
  let payload = { ...tap, real_dice: preference("real_dice") };
  for (;;) {
    const answer = await deliver(payload);
    if (answer.ok) return finish(answer, keepDialog);
    if (!(answer.dice?.length || answer.card_for || answer.differences || answer.sheet_changes || answer.may_force)) {
      if (fallback && NEEDS_DETAILS.includes(answer.error.code)) await dialogs.open(fallback);
      dialogs.complain(answer.error.message);
      return false;
    }
    const more = await supply(answer, payload);
    if (!more) return false;
    document.body.dataset.busy = "";
    payload = { ...payload, ...more };
  }
}

async function finish(answer, keepDialog) {
  if (answer.go) {
    location.assign(answer.go);
    return new Promise(() => {}); // The page stays busy until the next one replaces it.
  }
  document.getElementById("toast").textContent = "";
  if (answer.dialog) dialogs.show(answer.dialog);
  else if (!keepDialog) dialogs.close();
  if (answer.report) dialogs.report(answer.report);
  return true;
}

/** With the button that sent it. Before Safari 16.4, FormData ignores a second argument. */
export function fieldsOf(form, submitter) {
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  return fields;
}

/** Post a form's file as the body, with its other fields in the address. */
export async function upload(form, submitter) {
  const fields = fieldsOf(form, submitter);
  const file = fields.get("file");
  const body = file?.size || !fields.has("text") ? file : fields.get("text");
  ["file", "text"].forEach((name) => fields.delete(name));
  fields.set("file_name", file?.name ?? "");
  const post = async () => {
    const url = `${form.dataset.upload}?${new URLSearchParams(fields)}`;
    return (await fetch(url, { method: "POST", body, headers: { accept: "application/json" } })).json();
  };
  try {
    let answer = await post();
    if (answer.sheet_changes) {
      if (!(await confirmSheetChanges(answer.sheet_changes))) return false;
      document.body.dataset.busy = "";
      fields.set("confirm", "yes");
      answer = await post();
    }
    // A file that stayed chosen would be sent again in place of text pasted later.
    if (form.elements.text) form.elements.file.value = "";
    if (answer.ok) return finish(answer);
    dialogs.complain(answer.error.message);
  } catch {
    dialogs.complain("That could not be sent. If the file is very large, use the command line.");
  }
  return false;
}

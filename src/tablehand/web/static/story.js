// Pictures on their way to the table, and what the GM shows on a phone.
//
//   data-picture     a file input, and where its picture goes      data-no-picture   clears the form's picture
//   data-occasion    a dialog that opens once for each value       data-seen         closes it

import * as dialogs from "./dialogs.js";

function choose(form, { picture, address }) {
  const preview = form.querySelector(".chosen-picture");
  form.elements.picture.value = picture;
  preview.hidden = !picture;
  if (picture) preview.querySelector("img").src = address;
}

async function post(input) {
  try {
    const request = { method: "POST", body: input.files[0], headers: { accept: "application/json" } };
    return await (await fetch(input.dataset.picture, request)).json();
  } catch {
    return { error: { message: "That picture could not be sent. Try again, or use a smaller one." } };
  }
}

document.addEventListener("change", async ({ target: input }) => {
  if (!(input.dataset.picture && input.files.length)) return;
  // The form waits, so that it is not saved without its picture.
  const waiting = input.closest(".stack");
  waiting.inert = true;
  const answer = await post(input);
  waiting.inert = false;
  input.value = "";
  dialogs.complain(answer.ok ? "" : answer.error.message);
  if (answer.ok && input.form) choose(input.form, answer);
  else if (answer.ok && input.isConnected) dialogs.close();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-no-picture]")) choose(target.closest("form"), { picture: "" });
  if (target.closest("[data-seen]")) dismiss(target.closest("dialog"));
});

const SEEN = `seen ${document.body.dataset.post}`;

function openShown() {
  const shown = document.querySelector("[data-occasion]");
  if (!shown) localStorage.removeItem(SEEN);
  else if (!shown.open && localStorage.getItem(SEEN) !== shown.dataset.occasion) shown.showModal();
}

function dismiss(shown) {
  localStorage.setItem(SEEN, shown.dataset.occasion);
  shown.close();
}

document.addEventListener("cancel", ({ target }) => target.dataset.occasion && dismiss(target), { capture: true });
document.addEventListener("drawn", openShown);
openShown();

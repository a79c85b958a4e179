// Typing in a [data-narrows] box hides the choices in its dialog that do not hold the words.

document.addEventListener("input", ({ target }) => {
  if (!("narrows" in target.dataset)) return;
  const dialog = target.closest("dialog");
  const typed = target.value.trim().toLowerCase();
  for (const offer of dialog.querySelectorAll(".offer")) {
    offer.hidden = !offer.textContent.toLowerCase().includes(typed);
  }
  for (const group of dialog.querySelectorAll(".offers-group")) {
    group.hidden = !group.querySelector(".offer:not([hidden])");
    if (group.matches("details")) group.open = Boolean(typed);
  }
});

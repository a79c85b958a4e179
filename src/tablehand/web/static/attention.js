// Drawing the eye to what is new: one's own turn, whose turn it is, a correction, and dice.
//
//   data-signal    changes whenever it is this player's move
//   data-throw     changes whenever these dice are thrown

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

/** A phone buzzes only for what someone else has done, so not while `tapping`. */
export function drawAttention({ tapping }) {
  const signal = document.querySelector("[data-signal]")?.dataset.signal ?? "";
  document.title = signal ? `● Your move · ${title}` : title;
  if (signal && signal !== signalled && !tapping && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(150);
  signalled = signal;
  whenNew("#roster .band.turn", (band) => band.querySelector(".name").textContent, keepInView);
  whenNew(".gm #notice", (notice) => notice.textContent, () => (document.getElementById("feed").scrollTop = 0));
  whenNew("[data-throw]", (dice) => dice.dataset.throw, tumble);
}

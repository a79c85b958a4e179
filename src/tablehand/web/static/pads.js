// Keying in real dice and real cards.

import { ask, element } from "./dialogs.js";

const RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5", "4", "3", "2"];
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const MOST_FACES = 100;
const isGm = () => document.body.dataset.role === "gm";

function faces(sides, lowest, answer) {
  if (sides > MOST_FACES) {
    const input = element("input", { type: "number", min: 1, max: sides, required: true, ariaLabel: "The face" });
    const onsubmit = (event) => {
      event.preventDefault();
      answer(Number(input.value));
    };
    return element("form", { className: "row", onsubmit }, input, element("button", {}, "Enter"));
  }
  const keys = Array.from({ length: sides }, (_, at) => element("button", { onclick: () => answer(at + lowest) }, at + lowest));
  return element("div", { className: "pad" }, ...keys);
}

function face({ sides, lowest, label }, soFar) {
  const random = () => lowest + (crypto.getRandomValues(new Uint32Array(1))[0] % sides);
  return ask(label ? `${label}: d${sides}` : `Your d${sides}`, (answer) => [
    element("p", { className: "muted" }, soFar ? `${soFar} so far: it explodes. Roll it again.` : "What did it show?"),
    faces(sides, lowest, answer),
    ...(isGm() ? [element("button", { className: "quiet", onclick: () => answer(random()) }, "Roll this one for me")] : []),
  ]);
}

/** One total for each die, asking again while a die explodes. Undefined if given up. */
export async function keyDice(dice) {
  const totals = [];
  for (const die of dice) {
    let total = 0;
    let last;
    do {
      last = await face(die, total);
      if (last === undefined) return undefined;
      total += last;
    } while (die.explodes && last === die.sides);
    totals.push(total);
  }
  return totals;
}

export function keyCard(name, dealt) {
  return ask(`Card for ${name}`, (answer) => {
    const key = (code, text, red) =>
      element("button", { className: red ? "red" : "", disabled: dealt.includes(code), onclick: () => answer(code) }, text);
    const cards = RANKS.flatMap((rank) =>
      Object.entries(SUITS).map(([suit, sign]) => key(rank + suit, `${rank}${sign}\ufe0e`, "HD".includes(suit))),
    );
    const jokers = element("div", { className: "row" }, key("RJ", "Red Joker", true), key("BJ", "Black Joker"));
    return [jokers, element("div", { className: "pad cards" }, ...cards)];
  });
}

// What a tile does, in the English that the server wrote for it.

import { h } from "./dom.js";
import { sentence } from "./words.js";

export function english(card, isUpgraded = false) {
  const { lines } = card.sides[Number(isUpgraded)] ?? card.sides[0];
  return h(
    "dl.english",
    lines.map((line) => [h("dt", line.label), h("dd", sentence(line.english))]),
    !lines.length && h("dd", "It does nothing."),
    card.note && h("dd.note", card.note),
  );
}

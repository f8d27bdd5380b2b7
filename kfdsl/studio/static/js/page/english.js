// What a tile does, in the English that the server wrote for it.

import { h } from "./dom.js";
import { sentence } from "./words.js";

export function english(card, isUpgraded = false) {
  const { lines } = card.sides[Number(isUpgraded)] ?? card.sides[0];
  return h(
    lines.length ? "dl.english" : "p.english",
    lines.map((line) => [h("dt", line.label), h("dd", sentence(line.english))]),
    !lines.length && h("span.note", "It does nothing."),
    card.note && h(lines.length ? "dd.note" : "span.note", card.note),
  );
}

// How to play at this table, and its keys.

import { openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { game } from "./game.js";

const CLICKS = [
  ["Bid", "Press Bid under a tile. Your workers stand at your edge of it."],
  ["Use", "Click the tile itself, on offer or in any village."],
  ["Transport", "Click a resource, then a lit tile."],
  ["Upgrade", "Click a lit tile of your village, and choose how to pay."],
  ["Build", "Click a lit place, turn the tile with the arrows, and press the tick."],
  ["Read", "Point at any tile for its full description. Click a score for its breakdown."],
];
const KEYS = [
  ["Tab, arrows", "Go from button to button"],
  ["Enter", "Press the button"],
  ["P, D", "Pass; done"],
  ["R", "Turn the tile being built"],
  ["1 to 6, 0", "Show a village; show all"],
  ["M", "List every legal move, or type one"],
  ["U", "Undo the last move that a person made"],
  ["[ and ]", "Replay: one move back, one move on"],
];

export function openHelp() {
  const list = (rows, mark) =>
    h(
      "dl",
      rows.map(([term, meaning]) => [h("dt", h(mark, term)), h("dd", meaning)]),
    );
  openDialog(() => ({
    title: "At the table",
    kind: "help",
    body: [list(CLICKS, "b"), list(KEYS, "kbd")],
    actions: h("p.hint", `Every move is saved at once, in ${game.pack.path}`),
  }));
}

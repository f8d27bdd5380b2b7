// How to play at this table, and its keys.

import { isTouch } from "../page/device.js";
import { h } from "../page/dom.js";
import { capital } from "../page/words.js";
import { game } from "./game.js";
import { piecePicture } from "./pictures.js";

const presses = (verb, reading) => [
  ["Bid", "Press Bid under a tile. Your workers stand at your edge of it."],
  ["Use", `${verb} the tile itself, on offer or in any village.`],
  ["Transport", `${verb} a resource or the tile that it is on, then a lit tile.`],
  ["Upgrade", `${verb} a lit tile of your village, and choose how to pay.`],
  ["Build", `${verb} a lit place, turn the tile with the arrows, and press the tick.`],
  ...(Object.keys(game.view.fields).length
    ? [["Fields", `Each has an outline of its own colour. ${verb} an animal, then a lit field.`]]
    : []),
  ...(Object.values(game.pack.tiles).some(({ sort }) => sort === "card")
    ? [["Cards", `${verb} a card behind your screen to read it. One with a ring has an action now.`]]
    : []),
  ["Read", `${reading} for its full description. ${verb} a score for its breakdown.`],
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

export function controls() {
  const list = (rows, mark) =>
    h(
      "dl",
      rows.map(([term, meaning]) => [h("dt", h(mark, term)), h("dd", meaning)]),
    );
  const pieces = Object.entries(game.pack.pieces).map(([piece, { noun }]) =>
    h("li", piecePicture(piece), capital(noun)),
  );
  const lists = isTouch()
    ? list(presses("Tap", "Tap the magnifying glass and then any tile"), "b")
    : [list(presses("Click", "Point at any tile"), "b"), list(KEYS, "kbd")];
  return [
    h(".help", lists, h("ul.piece-names", { "aria-label": "Pieces" }, pieces)),
    game.pack.path && h("p.hint", `Every move is saved at once, in ${game.pack.path}`),
  ];
}

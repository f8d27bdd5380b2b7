// What a click on a tile means at each kind of decision. The legal moves say what is lit.

import { afterRedraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { expectNewPress } from "../page/presses.js";
import { openTile } from "./description.js";
import { explain, game, legalMoves, play } from "./game.js";
import { openUpgrade } from "./upgrading.js";
import { openWorkers } from "./workers.js";

const carrying = (tile) =>
  legalMoves("move", tile).find(
    (move) => move.piece === game.intent.piece && move.source === game.intent.source,
  );

export const isLit = (tile) =>
  Boolean(carrying(tile) ?? legalMoves("upgrade", tile)[0] ?? legalMoves("take", tile)[0]);

export function pickUp(piece, source) {
  const isHeld = game.intent.piece === piece && game.intent.source === source;
  game.intent = isHeld ? {} : { piece, source };
  expectNewPress();
  afterRedraw(() => document.querySelector(".lit .face")?.focus({ preventScroll: true }));
}

const CLICKS = {
  turn: (tile) => (game.view.boats.includes(tile) ? openTile(tile) : openWorkers("use", tile)),
  boat: (tile) => (isLit(tile) ? play(legalMoves("take", tile)[0]) : explain(`take ${tile}`)),
  upgrade: (tile) => (isLit(tile) ? openUpgrade(tile) : explain(`upgrade ${tile}`)),
  transport(tile) {
    const { piece, source } = game.intent;
    const [movable] = legalMoves("move").filter((move) => move.source === tile);
    if (carrying(tile)) play(carrying(tile));
    else if (movable) pickUp(movable.piece, tile);
    else if (piece) explain(`move ${piece} ${source} ${tile}`);
    else tell("first pick a resource that can move: it has a ring around it", "refusal");
  },
};

export function clickOn(tile) {
  (CLICKS[game.view.decision?.kind] ?? openTile)(tile);
}

// What a click on a tile or a field means at each kind of decision. The legal moves say what is lit.

import { afterRedraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { expectNewPress } from "../page/presses.js";
import { openTile } from "./description.js";
import { explain, game, legalMoves, play } from "./game.js";
import { openUpgrade } from "./upgrading.js";
import { openWorkers } from "./workers.js";

const carrying = (place) =>
  legalMoves("move", place).find(
    (move) => move.piece === game.intent.piece && move.source === game.intent.source,
  );

const choosing = (place) => (game.view.decision?.kind === "place" ? legalMoves("choose", place)[0] : undefined);

/** The move that one click on this tile or field makes. */
const moveTo = (place) => place && (carrying(place) ?? choosing(place));

export const isLit = (place) =>
  Boolean(moveTo(place) ?? legalMoves("upgrade", place)[0] ?? legalMoves("take", place)[0]);

/** Picks a piece up, or puts it back if it is held already. */
export function pickUp(piece, source) {
  const isHeld = game.intent.piece === piece && game.intent.source === source;
  game.intent = isHeld ? {} : { piece, source };
  expectNewPress();
  afterRedraw(() => document.querySelector(".lit .face, .gate")?.focus({ preventScroll: true }));
}

const movableFrom = (place) => legalMoves("move").find((move) => move.source === place);

function pickUpAt(tile, field) {
  const movable = movableFrom(tile) ?? movableFrom(field);
  if (movable) pickUp(movable.piece, movable.source);
  else tell("first pick a piece that can move: it has a ring around it", "refusal");
}

const CLICKS = {
  turn: (tile) => (game.view.boats.includes(tile) ? openTile(tile) : openWorkers("use", tile)),
  boat: (tile) => (isLit(tile) ? play(legalMoves("take", tile)[0]) : explain(`take ${tile}`)),
  upgrade: (tile) => (isLit(tile) ? openUpgrade(tile) : explain(`upgrade ${tile}`)),
  place(tile, field) {
    const move = moveTo(field) || moveTo(tile);
    const isAboutFields = legalMoves("choose").some((each) => each.tile in game.view.fields);
    if (move) play(move);
    else explain(`choose ${(isAboutFields && field) || tile}`);
  },
  transport(tile, field) {
    const { piece, source } = game.intent;
    if (!piece) return pickUpAt(tile, field);
    const target = source in game.view.fields ? (field ?? tile) : tile;
    if (carrying(target)) play(carrying(target));
    else if (target === source) pickUp(piece, source);
    else explain(`move ${piece} ${source} ${target}`);
  },
};

/** `field` is the one under the pointer, on a tile that has fields. */
export function clickOn(tile, field) {
  (CLICKS[game.view.decision?.kind] ?? openTile)(tile, field);
}

export const clickOnField = (field) => play(moveTo(field));

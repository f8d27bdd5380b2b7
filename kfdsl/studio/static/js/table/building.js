// Building by clicks: pick a tile, pick a lit place, turn the tile, and put it down.

import { isCompact, isTouch } from "../page/device.js";
import { afterRedraw, h } from "../page/dom.js";
import { iconButton } from "../page/icons.js";
import { expectNewPress } from "../page/presses.js";
import { spoken } from "./description.js";
import { explain, game, legalMoves, play } from "./game.js";
import { tilePicture } from "./pictures.js";

const heldTile = () => game.intent.tile ?? legalMoves("place")[0].tile;
const sameCell = (one, other) => String(one) === String(other);
const placesAt = (cell) => legalMoves("place", heldTile()).filter((move) => sameCell(move.at, cell));

/** The place of the tile that is being rebuilt, if one is. */
export function liftedSpot() {
  const { village, to_place } = game.view.decision ?? {};
  return to_place && game.view.players[village].village.find(({ tile }) => to_place.includes(tile));
}

export function stayButton() {
  const spot = liftedSpot();
  const onclick = () => play(placesAt(spot.at).find((move) => move.turn === spot.turn));
  return spot && h("button.answer", { onclick }, "Leave it as it is");
}

export function rotate(steps) {
  if (!game.intent.move) return;
  const places = placesAt(game.intent.move.at);
  game.intent.move = places.at((places.indexOf(game.intent.move) + steps) % places.length);
}

function tryAt(cell) {
  const [move] = placesAt(cell);
  if (!move) return explain(`place ${heldTile()} ${cell}`);
  game.intent.move = move;
  expectNewPress();
  afterRedraw(() => document.querySelector(".turning .primary")?.focus());
}

function turning() {
  const { move } = game.intent;
  const isFixed = placesAt(move.at).length === 1;
  return h(
    ".turning",
    iconButton("left", "Turn left", () => rotate(-1), { disabled: isFixed }),
    iconButton("tick", "Build here", () => play(move), { class: { primary: true } }),
    iconButton("right", "Turn right", () => rotate(1), { disabled: isFixed }),
  );
}

const wouldHideTheTile = () => isCompact() || isTouch();

/** The buttons that turn the tile, for the prompt, where they do not fit on the tile itself. */
export const turningButtons = () => game.intent.move && wouldHideTheTile() && turning();

export function gap(cell, where) {
  const { move } = game.intent;
  if (move && sameCell(move.at, cell)) {
    return h(".lying.ghost", tilePicture(move.tile, { turn: move.turn }), !wouldHideTheTile() && turning());
  }
  const fits = placesAt(cell).length > 0;
  const props = {
    class: { fits },
    tabindex: fits ? null : -1,
    "aria-label": `Place it ${where}`,
    "data-cell": String(cell),
    onclick: () => tryAt(cell),
  };
  return h("button.gap", props);
}

export function tilesToBuild() {
  const buttons = game.view.decision.to_place.map((tile) =>
    h(
      "button.option.to-build",
      {
        key: tile,
        "data-tile": tile,
        "aria-pressed": tile === heldTile(),
        class: { unlikely: !legalMoves("place", tile).length },
        "aria-label": spoken(tile),
        onclick: () => (game.intent = { tile }),
      },
      tilePicture(tile),
    ),
  );
  return h(".tray", h("h2", "To build"), buttons);
}

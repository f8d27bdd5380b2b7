// The dialogs for secret tiles: taking one in a draft, and choosing which to offer.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { counted, listing } from "../page/words.js";
import { described } from "./description.js";
import { game, legalMoves, play } from "./game.js";
import { tileName, tilePicture } from "./pictures.js";

const card = (tile, props) =>
  h(
    "button.tile-card",
    { type: "button", "data-sort": game.pack.tiles[tile].sort, ...props },
    tilePicture(tile),
    h("h3", tileName(tile)),
    described(tile),
    icon("tick"),
  );

export function openDraft() {
  openDialog(() => ({
    title: "Take one tile into your hand",
    kind: "wide",
    body: h(
      ".tile-cards",
      legalMoves("take").map((move) => card(move.tile, { onclick: () => play(move) })),
    ),
    actions: [h("p.hint", "The rest pass to the next player."), cancelButton("Look at the table")],
  }));
}

export function openOffer() {
  const hand = [...new Set(legalMoves("offer").flatMap((move) => move.tiles))];
  const featured = hand.filter((tile) => legalMoves("offer").every((move) => move.tiles.includes(tile)));
  const chosen = new Set(featured);
  const toggle = (tile) => featured.includes(tile) || chosen.delete(tile) || chosen.add(tile);
  const hint = featured.length
    ? `This game features ${listing(featured.map(tileName))}, which you must offer. Pick any others.`
    : "Pick one or more.";
  const move = () =>
    legalMoves("offer").find(
      ({ tiles }) => tiles.length === chosen.size && tiles.every((tile) => chosen.has(tile)),
    );
  openDialog(() => ({
    title: "Choose the tiles to offer",
    kind: "wide",
    body: h(
      ".tile-cards",
      hand.map((tile) => card(tile, { "aria-pressed": chosen.has(tile), onclick: () => toggle(tile) })),
    ),
    actions: [
      h("p.hint", `${hint} The rest leave the game.`),
      cancelButton("Look at the table"),
      h("button.primary", { disabled: !move() }, `Offer ${counted(chosen.size, "tile")}`),
    ],
    submit: () => move() && play(move()),
  }));
}

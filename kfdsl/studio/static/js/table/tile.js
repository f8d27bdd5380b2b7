// A tile as it lies on the table: its picture, the bids at its edges, and the workers, goods and animals on it.

import { h } from "../page/dom.js";
import { bearing } from "../page/geometry.js";
import { clickOn, clickOnField, isLit, pickUp } from "./clicks.js";
import { spoken } from "./description.js";
import { fieldUnder, outlines } from "./fields.js";
import { game, legalMoves } from "./game.js";
import {
  edgeOf,
  goodsRow,
  goodsWords,
  heap,
  isFeatured,
  pieceCount,
  piecePicture,
  placeName,
  seatColour,
  tilePicture,
} from "./pictures.js";

export const hasLitField = (arcs) => arcs.some(({ field }) => isLit(field));

/** A tile of a village comes with its `turn`, and with the `arcs` of fields that lie on it. */
export function lyingTile(tile, { turn = 0, arcs = [] } = {}) {
  const { bids, colour, workers, holds, attached } = game.view.tiles[tile];
  const onclick = (event) => clickOn(tile, fieldUnder(event, arcs));
  const face = h(
    "button.face",
    { "data-tile": tile, "aria-label": spoken(tile), onclick },
    tilePicture(tile, { turn, isMarked: false }),
  );
  return h(
    ".lying",
    { key: tile, class: { lit: isLit(tile), gated: hasLitField(arcs), touched: game.view.last_tile === tile } },
    face,
    h(".focus-ring"),
    isFeatured(tile) && h(".featured-star"),
    arcs.length > 0 && [outlines(arcs), herds(tile, arcs)],
    attached.length > 0 && h(".attached", attached.map(attachment)),
    workers.length > 0 && h(".workers", goodsRow(workers), asColour(workers, colour)),
    holds.length > 0 &&
      h(
        ".holds",
        { class: { crowded: holds.length > 2 } },
        holds.map(([piece, count]) => heldHeap(tile, piece, count)),
      ),
    tile === game.view.marker_tile && game.pack.marker && piecePicture(game.pack.marker),
    bids.map(stake),
  );
}

/** A player's bid stands at their edge. A neutral one has a spare edge, or else lies across the tile. */
function stake({ seat, colour, workers, strength, leads }) {
  const neutral = seat === null;
  const edge = neutral ? spareEdge() : edgeOf(seat);
  const style = { ...(neutral ? null : seatColour(seat)), ...(edge === undefined ? null : bearing(60 * edge)) };
  return h(
    ".stake",
    { key: `${seat} ${workers}`, style, class: { outbid: !leads, neutral } },
    neutral && h("small.label", "Neutral"),
    workers.map(([piece, count]) => [piecePicture(piece), h("b", count)]),
    strength !== pieceCount(workers) && h("small", `+${strength - pieceCount(workers)}`),
    asColour(workers, colour),
  );
}

function spareEdge() {
  const taken = game.view.players.map((_, seat) => edgeOf(seat));
  return [2, 5].find((edge) => taken.every((other) => Math.abs(other - edge) >= 1));
}

/** Workers who all stand in do not show the colour that the next ones must have. */
const asColour = (workers, colour) => workers.every(([piece]) => piece !== colour) && h("small", `as ${colour}`);

const attachment = (item) => h("span", { key: item, "data-tile": item }, tilePicture(item));

/** The animals of the fields that are named after this tile, and a button in each that can be chosen. */
function herds(tile, arcs) {
  return [...Map.groupBy(arcs, ({ field }) => field)].map(([field, [{ hue, letter }]]) => {
    const { name, animals, corner, tile: namesake } = game.view.fields[field];
    if (namesake !== tile || !(animals.length || isLit(field))) return null;
    const choose = { "aria-label": `Choose ${name}, with ${animals.length ? goodsWords(animals) : "no animals"}`, onclick: () => clickOnField(field) };
    return h(
      ".herd",
      { key: field, style: { hue, ...bearing(60 * corner + 30) } },
      animals.map(([piece, count]) => heldHeap(field, piece, count)),
      isLit(field) && h("button.gate", choose, letter),
    );
  });
}

/** Pieces on a tile or in a field. They are a button while they can be moved. */
function heldHeap(place, piece, count) {
  if (!legalMoves("move").some((move) => move.source === place && move.piece === piece))
    return heap(piece, count);
  return h(
    "button.heap.movable",
    {
      key: piece,
      "aria-label": `Move ${game.pack.pieces[piece].noun} from ${placeName(place)}`,
      "aria-pressed": game.intent.source === place && game.intent.piece === piece,
      onclick: () => (isLit(place) ? clickOnField(place) : pickUp(piece, place)),
    },
    piecePicture(piece),
    h("b", count),
  );
}

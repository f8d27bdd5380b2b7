// A tile as it lies on the table: its picture, the bids at its edges, and the workers and goods on it.

import { h } from "../page/dom.js";
import { capital, listing } from "../page/words.js";
import { clickOn, clickOnField, isLit, pickUp } from "./clicks.js";
import { fieldUnder, fieldsOn, herds, outlines } from "./fields.js";
import { game, legalMoves } from "./game.js";
import {
  backsWords,
  edgeOf,
  goodsRow,
  goodsWords,
  heap,
  piecePicture,
  pieceWords,
  placeName,
  playerName,
  seatColour,
  tileName,
  tilePicture,
} from "./pictures.js";

/** A tile of a village comes with its `turn`, and with the `arcs` of fields that lie on it. */
export function lyingTile(tile, { turn = 0, arcs = [] } = {}) {
  const { bids, workers, holds, attached } = game.view.tiles[tile];
  const onclick = (event) => clickOn(tile, fieldUnder(event, arcs));
  const face = h(
    "button.face",
    { "data-tile": tile, "aria-label": spoken(tile), onclick },
    tilePicture(tile, { turn }),
  );
  return h(
    ".lying",
    { key: tile, class: { lit: isLit(tile), touched: game.view.last_tile === tile } },
    face,
    arcs.length > 0 && [outlines(arcs), herds(tile, arcs)],
    attached.length > 0 && h(".attached", attached.map(attachment)),
    workers.length > 0 && h(".workers", goodsRow(workers)),
    holds.length > 0 &&
      h(
        ".holds",
        holds.map(([piece, count]) => heldHeap(tile, piece, count)),
      ),
    tile === game.view.marker_tile && game.pack.marker && piecePicture(game.pack.marker),
    bids.map(stake),
  );
}

function stake({ seat, colour, workers, leads }) {
  const style = { ...seatColour(seat), edge: edgeOf(seat) };
  return h(
    ".stake",
    { key: `${seat} ${workers}`, style, class: { outbid: !leads } },
    piecePicture(colour),
    h("b", workers),
  );
}

const attachment = (item) => h("span", { key: item, "data-tile": item }, tilePicture(item));

/** Pieces on a tile or in a field. They are a button while they can be moved. */
export function heldHeap(place, piece, count) {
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

/** What stands at and on a tile, in words. */
export function tileFacts(tile) {
  const { bids = [], workers = [], holds = [], attached = [], face_down = [] } = game.view.tiles[tile] ?? {};
  const told = bids
    .toReversed()
    .map(
      (bid) =>
        `${playerName(bid.seat)} ${bid.leads ? "leads" : "is outbid"} with ${pieceWords(bid.colour, bid.workers)}`,
    );
  if (workers.length) told.push(`Used by ${goodsWords(workers)}`);
  if (holds.length) told.push(`Holds ${goodsWords(holds)}`);
  if (attached.length) told.push(`Has ${listing(attached.map(tileName))}`);
  for (const [deck, { length }] of Map.groupBy(face_down, (each) => each)) told.push(backsWords(deck, length));
  for (const { name, animals } of fieldsOn(tile))
    if (animals.length) told.push(`${capital(goodsWords(animals))} in ${name}`);
  const rank = game.view.turn_order.indexOf(tile);
  if (rank >= 0) told.push(`Place ${rank + 1} in the queue for the boats`);
  if (tile === game.view.marker_tile) told.push("Its winner becomes the start player");
  return told;
}

export const spoken = (tile) => [tileName(tile), ...tileFacts(tile)].join(". ");

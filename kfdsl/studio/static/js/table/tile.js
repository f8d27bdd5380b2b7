// A tile as it lies on the table: its picture, the bids at its edges, and the workers and goods on it.

import { h } from "../page/dom.js";
import { clickOn, isLit, pickUp } from "./clicks.js";
import { game, legalMoves } from "./game.js";
import {
  edgeOf,
  goodsRow,
  goodsWords,
  heap,
  piecePicture,
  pieceWords,
  playerName,
  seatColour,
  tileName,
  tilePicture,
} from "./pictures.js";

export function lyingTile(tile, turn = 0) {
  const { bids, workers, holds } = game.view.tiles[tile];
  const face = h(
    "button.face",
    { "data-tile": tile, "aria-label": spoken(tile), onclick: () => clickOn(tile) },
    tilePicture(tile, { turn }),
  );
  return h(
    ".lying",
    { key: tile, class: { lit: isLit(tile), touched: game.view.last_tile === tile } },
    face,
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

function heldHeap(tile, piece, count) {
  if (!legalMoves("move").some((move) => move.source === tile && move.piece === piece))
    return heap(piece, count);
  return h(
    "button.heap.movable",
    {
      key: piece,
      "aria-label": `Move ${game.pack.pieces[piece].noun} from ${tileName(tile)}`,
      "aria-pressed": game.intent.source === tile && game.intent.piece === piece,
      onclick: () => pickUp(piece, tile),
    },
    piecePicture(piece),
    h("b", count),
  );
}

/** What stands at and on a tile, in words. */
export function tileFacts(tile) {
  const { bids = [], workers = [], holds = [] } = game.view.tiles[tile] ?? {};
  const told = bids
    .toReversed()
    .map(
      (bid) =>
        `${playerName(bid.seat)} ${bid.leads ? "leads" : "is outbid"} with ${pieceWords(bid.colour, bid.workers)}`,
    );
  if (workers.length) told.push(`Used by ${goodsWords(workers)}`);
  if (holds.length) told.push(`Holds ${goodsWords(holds)}`);
  const rank = game.view.turn_order.indexOf(tile);
  if (rank >= 0) told.push(`Place ${rank + 1} in the queue for the boats`);
  if (tile === game.view.marker_tile) told.push("Its winner becomes the start player");
  return told;
}

export const spoken = (tile) => [tileName(tile), ...tileFacts(tile)].join(". ");

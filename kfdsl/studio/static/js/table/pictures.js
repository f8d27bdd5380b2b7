// Tiles, pieces and players' badges, wherever they appear at the table.

import { h } from "../page/dom.js";
import { withKey } from "../page/studio_key.js";
import { counted, listing, title } from "../page/words.js";
import { game } from "./game.js";

export const tileName = (tile) => game.pack.tiles[tile].name;

/** A place is a tile or a field. */
export const placeName = (place) => game.view.fields[place]?.name ?? tileName(place);

export const playerName = (seat) => game.view.players[seat].name;

export const seatColour = (seat) => ({ seat: `var(--seat-${seat})` });

export const isFeatured = (tile) => game.view.featured.includes(tile);

export function tilePicture(tile, how = {}) {
  const { turn = 0, upgraded = game.view.tiles[tile]?.upgraded ?? false, isMarked = isFeatured(tile), loading } = how;
  const query = new URLSearchParams({ tile, turn, upgraded, look: game.pack.tiles[tile].look });
  return h("img.tile-picture", {
    loading,
    class: { featured: isMarked },
    src: withKey(`${game.pack.address}/tile.svg?${query}`),
    "data-sort": game.pack.tiles[tile].sort,
    alt: "",
    draggable: "false",
  });
}

/** All cards of a deck have the same back, so the first one of the pack lends its own. */
export function cardBack(deck) {
  const card = Object.keys(game.pack.tiles).find((tile) => game.pack.tiles[tile].deck === deck);
  return tilePicture(card, { upgraded: true, isMarked: false });
}

/** How many cards of each deck lie face down, given the deck of each. */
export const backsRow = (decks) =>
  [...Map.groupBy(decks, (deck) => deck)].map(([deck, { length }]) => {
    const props = { key: deck, role: "img", title: backsWords(deck, length) };
    return h("span.heap.backs", { ...props, "aria-label": props.title }, cardBack(deck), h("b", length));
  });

export const backsWords = (deck, count) => `${title(deck)}: ${counted(count, "card")} face down`;

export function piecePicture(piece) {
  const src = withKey(`${game.pack.address}/piece.svg?${new URLSearchParams({ piece, look: game.pack.look })}`);
  return h("img.piece", { src, alt: "", draggable: "false" });
}

const pieceWords = (piece, count) =>
  `${count} ${game.pack.pieces[piece][count === 1 ? "noun" : "nouns"]}`;

export const pieceCount = (goods) => goods.reduce((sum, [, count]) => sum + count, 0);

export const goodsWords = (goods) =>
  listing(goods.map(([piece, count]) => pieceWords(piece, count))) || "nothing";

/** Goods are pairs of piece and count. */
export const goodsRow = (goods) => goods.map(([piece, count]) => heap(piece, count));

export function heap(piece, count) {
  const words = pieceWords(piece, count);
  return h(
    "span.heap",
    { key: piece, title: title(words), role: "img", "aria-label": words },
    piecePicture(piece),
    h("b", count),
  );
}

/** A hexagon in the player's colour, with a mark on the edge at which they bid. */
export const seatBadge = (seat) =>
  h(
    "svg.seat-badge",
    { viewBox: "-14 -14 28 28", style: seatColour(seat), "aria-hidden": true },
    h("polygon", { points: "-5.5,-9.5 5.5,-9.5 11,0 5.5,9.5 -5.5,9.5 -11,0" }),
    h("line", { x1: -5, y1: -12.5, x2: 5, y2: -12.5, transform: `rotate(${edgeOf(seat) * 60})` }),
    h("text", { y: 4 }, seat + 1),
  );

/** Players sit evenly around a tile, clockwise from the top. More than six sit between the edges too. */
export function edgeOf(seat) {
  const players = game.view.players.length;
  const place = (seat * 6) / players;
  return players > 6 ? place : Math.floor(place);
}

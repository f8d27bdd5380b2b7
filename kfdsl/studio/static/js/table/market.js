// The middle of the table: the tiles up for bidding, and the boats.

import { isCompact } from "../page/device.js";
import { h } from "../page/dom.js";
import { measuredAs } from "../page/geometry.js";
import { row } from "./cards.js";
import { clickOn, isLit } from "./clicks.js";
import { spoken } from "./description.js";
import { game, legalMoves } from "./game.js";
import { backsRow, goodsRow, tileName, tilePicture } from "./pictures.js";
import { lyingTile } from "./tile.js";
import { openWorkers } from "./workers.js";

const AREA_SHAPE = 1.35; // width over height, of the area and of one tile with its button
const STALL_SHAPE = 0.95;

export function market() {
  const { phase, boats } = game.view;
  const style = { columns: harbourColumns(boats.length, phase) };
  const harbour = boats.length > 0 && h(".harbour", { style, class: { choosing: boats.some(isLit) } }, boats.map(boat));
  const cards = row();
  const quay = h(".quay", { class: { shared: cards } }, harbour, cards);
  return (
    phase !== "villages" &&
    h("section.market", { "aria-label": "On offer" }, phase === "turns" && offeredTiles(), quay)
  );
}

function harbourColumns(boats, phase) {
  if (phase === "boats") return Math.ceil(boats / 3);
  return boats === 4 ? 2 : Math.min(boats, 3);
}

function offeredTiles() {
  const tiles = [...game.view.offer, ...game.view.turn_order];
  const tileWidth = (columns) =>
    Math.min(AREA_SHAPE / columns, STALL_SHAPE / Math.ceil(tiles.length / columns));
  const [columns = 1] = tiles.map((_, index) => index + 1).sort((a, b) => tileWidth(b) - tileWidth(a));
  const style = { columns, rows: Math.ceil(tiles.length / columns) || 1 };
  const content = tiles.length ? tiles.map(offeredTile) : h("p.hint", "No tiles are on offer.");
  return h(".offered-tiles", { style, class: { choosing: tiles.some(isLit) }, drawn: !isCompact() && measuredAs("offer") }, content);
}

function offeredTile(tile) {
  const props = {
    "aria-label": `Bid on ${tileName(tile)}`,
    disabled: game.view.decision?.kind !== "turn",
    class: { unlikely: !legalMoves("bid", tile).length },
    onclick: () => openWorkers("bid", tile),
  };
  const stall = { key: tile, drawn: isCompact() && measuredAs("stall") };
  return h(".offered-tile", stall, lyingTile(tile), h("button.bid", props, "Bid"));
}

function cargo(boat) {
  const { holds, attached, face_down } = game.view.tiles[boat];
  const item = (id) => h("span.heap", { key: id, title: tileName(id) }, tilePicture(id));
  return [...goodsRow(holds), ...attached.map(item), ...backsRow(face_down)];
}

function boat(tile) {
  const props = {
    key: tile,
    "data-tile": tile,
    "aria-label": spoken(tile),
    class: { lit: isLit(tile) },
    onclick: () => clickOn(tile),
  };
  const worth = game.pack.tiles[tile].sides[0].lines.find(({ field }) => field[0] !== "cargo")?.english;
  const isEmptied = game.view.boats.some((other) => cargo(other).length);
  const load = cargo(tile).length ? h("span.cargo", cargo(tile)) : h("span.worth", isEmptied ? "Empty" : worth);
  return h("button.boat", props, tilePicture(tile), h("span.name", tileName(tile)), load);
}

// A tile's full description: in a card while it is pointed at or has the focus, and in a dialog.
// A finger cannot point without pressing, so a button makes the next tap open the dialog, whatever it would do.

import { isDialogOpen, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { english } from "../page/english.js";
import { iconButton } from "../page/icons.js";
import { tell } from "../page/notices.js";
import { capital, listing, title } from "../page/words.js";
import { game } from "./game.js";
import { backsWords, goodsWords, isFeatured, pieceCount, playerName, tileName, tilePicture } from "./pictures.js";

const DELAY_MS = 450;
const MARGIN = 10;
let pointed, timer;
let isReading = false;

function fieldsOn(tile) {
  const spot = game.view.players.flatMap(({ village }) => village).find((each) => each.tile === tile);
  return [...new Set(spot?.arcs.map(({ field }) => game.view.fields[field]))];
}

function bidWords({ seat, workers, strength, leads }) {
  const who = seat === null ? "A neutral bid" : playerName(seat);
  const counting = strength === pieceCount(workers) ? "" : `, counting as ${strength}`;
  return `${who} ${leads ? "leads" : "is outbid"} with ${goodsWords(workers)}${counting}`;
}

/** What stands at and on a tile, in words. */
function tileFacts(tile) {
  const { bids = [], workers = [], holds = [], attached = [], face_down = [] } = game.view.tiles[tile] ?? {};
  const colour = game.view.tiles[tile]?.colour;
  const told = bids.toReversed().map(bidWords);
  if (workers.length) told.push(`Used by ${goodsWords(workers)}`);
  if ([...workers, ...bids.flatMap((bid) => bid.workers)].some(([piece]) => piece !== colour))
    told.push(`Its colour is ${colour}`);
  if (game.view.shared.includes(tile)) told.push("It holds for everyone");
  if (holds.length) told.push(`Holds ${goodsWords(holds)}`);
  if (attached.length) told.push(`Has ${listing(attached.map(tileName))}`);
  for (const [deck, { length }] of Map.groupBy(face_down, (each) => each)) told.push(backsWords(deck, length));
  for (const { name, animals } of fieldsOn(tile))
    if (animals.length) told.push(`${capital(goodsWords(animals))} in ${name}`);
  if (isFeatured(tile)) told.push("It is being tested");
  const rank = game.view.turn_order.indexOf(tile);
  if (rank >= 0) told.push(`Place ${rank + 1} in the queue for the boats`);
  if (tile === game.view.marker_tile) told.push("Its winner becomes the start player");
  return told;
}

/** All that a screen reader says of a tile: its name, what it does, and what stands on it. */
export function spoken(tile) {
  const { lines } = game.pack.tiles[tile].sides[Number(game.view.tiles[tile]?.upgraded ?? false)];
  return [tileName(tile), ...lines.map((line) => `${line.label}: ${line.english}`), ...tileFacts(tile)].join(". ");
}

export function described(tile) {
  const facts = tileFacts(tile);
  return [
    english(game.pack.tiles[tile], game.view.tiles[tile]?.upgraded),
    facts.length > 0 &&
      h(
        "ul.facts",
        facts.map((fact) => h("li", fact)),
      ),
  ];
}

export const portrait = (tile) => h(".portrait", tilePicture(tile), described(tile));

export function openTile(tile) {
  openDialog(() => ({ title: tileName(tile), body: portrait(tile), kind: "one-tile" }));
}

function setReading(isOn) {
  isReading = isOn;
  tell(isOn ? "tap a tile to read it" : null);
}

export const readButton = () =>
  iconButton("search", "Read a tile", () => setReading(!isReading), { "aria-pressed": isReading });

function readInstead(event) {
  const tile = event.target.closest?.("[data-tile]")?.dataset.tile;
  if (!isReading || !tile || event.defaultPrevented) return;
  event.stopPropagation();
  setReading(false);
  openTile(tile);
}

addEventListener("click", readInstead, true);

function pointAt(element) {
  clearTimeout(timer);
  if (element === pointed) return;
  if (pointed) redraw();
  pointed = null;
  if (!element) return;
  timer = setTimeout(() => {
    pointed = element;
    redraw();
  }, DELAY_MS);
}

addEventListener(
  "pointermove",
  ({ pointerType, target }) => pointerType === "mouse" && pointAt(target.closest?.("[data-tile]")),
);
addEventListener(
  "keyup",
  ({ key, target }) => /^(Tab|Arrow)/.test(key) && pointAt(target.closest("[data-tile]")),
);
addEventListener("mousedown", () => pointAt(null));
addEventListener("keydown", () => pointAt(null));

export function hoverCard() {
  if (!pointed?.isConnected || isDialogOpen() || game.intent.piece || game.intent.move) return null;
  const tile = pointed.dataset.tile;
  const heading = h("h3", tileName(tile), h("small", title(game.pack.tiles[tile].deck)));
  return h(
    ".hover-card",
    { role: "tooltip", drawn: standBeside },
    heading,
    tilePicture(tile),
    described(tile),
  );
}

function standBeside(card) {
  if (!pointed) return;
  const { left, right, top, height } = pointed.getBoundingClientRect();
  const fitsRight = right + card.offsetWidth + 2 * MARGIN < innerWidth;
  const y = Math.min(top + (height - card.offsetHeight) / 2, innerHeight - card.offsetHeight - MARGIN);
  card.style.left = `${fitsRight ? right + MARGIN : left - card.offsetWidth - MARGIN}px`;
  card.style.top = `${Math.max(MARGIN, y)}px`;
}

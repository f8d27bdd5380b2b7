// Laying out a table by clicking. Each click changes the position, and the server says what it then looks like.

import { cancelButton, closeDialog, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon, iconButton } from "../page/icons.js";
import { title } from "../page/words.js";
import { withJoins } from "../table/fields.js";
import { game } from "../table/game.js";
import { piecePicture, seatBadge, seatColour, tileName, tilePicture } from "../table/pictures.js";
import { lyingTile } from "../table/tile.js";
import { map } from "../table/villages.js";
import { newPlayer, recorder, revise } from "./recording.js";

// The cell across each edge, clockwise from the top.
const STEPS = [[0, -1], [1, -1], [1, 0], [0, 1], [-1, 1], [-1, 0]];

const copyOfGiven = () => JSON.parse(JSON.stringify(recorder.recording.given));

let queue = Promise.resolve();

/** `edit` changes a copy of the position. Quick clicks wait for each other, so that none is lost. */
function change(edit) {
  queue = queue.then(() => {
    const given = copyOfGiven();
    edit(given);
    return revise({ given: tidied(given) });
  });
}

/** Without the keys that say nothing. */
function tidied(value) {
  if (Array.isArray(value)) return value.map(tidied);
  if (value?.constructor !== Object) return value;
  const saysSomething = (inner) => (typeof inner === "object" ? Object.keys(inner).length > 0 : Boolean(inner));
  const entries = Object.entries(value).map(([key, inner]) => [key, tidied(inner)]);
  return Object.fromEntries(entries.filter(([, inner]) => saysSomething(inner)));
}

/** A village is written down once something in it changes. Until then it is the home that the seat gets. */
const villageOf = (given, seat) => (given.players[seat].village ??= [{ tile: shownVillage(seat)[0].tile }]);
const shownVillage = (seat) => game.view.players[seat].village;

const countsIn = (text) =>
  new Map((text ? text.split(" and ") : []).map((part) => [part.split(" ")[1], Number.parseInt(part, 10)]));

function withMore(text, piece, more) {
  const counts = countsIn(text);
  counts.set(piece, Math.max(0, (counts.get(piece) ?? 0) + more));
  return [...counts].flatMap(([each, count]) => (count ? `${count} ${each}` : [])).join(" and ");
}

/** A button to add each kind that is `kept` at the key of some part of the position, and one to take it away. */
function counters(kept, where, holderIn, key) {
  const counts = countsIn(holderIn(copyOfGiven())[key]);
  const add = (piece, more) =>
    change((given) => (holderIn(given)[key] = withMore(holderIn(given)[key], piece, more)));
  function counter(piece) {
    const [count, { noun }] = [counts.get(piece) ?? 0, game.pack.pieces[piece]];
    const props = (verb, more) => {
      const label = `${verb} ${noun} ${where}`;
      return { type: "button", title: label, "aria-label": label, onclick: () => add(piece, more) };
    };
    return h(
      ".counter",
      { key: piece, class: { none: !count } },
      h("button", props("One more", 1), piecePicture(piece), h("b", count)),
      h("button", { ...props("One less", -1), disabled: !count }, "−"),
    );
  }
  const kinds = Object.keys(game.pack.kept).filter((piece) => game.pack.kept[piece] === kept);
  return h(".counters", kinds.map(counter));
}

function pick(heading, sort, picked) {
  let typed = "";
  const { players, row = [] } = recorder.recording.given;
  const inUse = new Set([...Object.keys(game.view.tiles), ...row, ...players.flatMap(({ cards }) => cards ?? [])]);
  for (const boat of game.view.boats) inUse.delete(boat);
  const fits = ([id, tile]) =>
    tile.sort === sort &&
    !inUse.has(id) &&
    !game.pack.homes.includes(id) &&
    `${tile.name} ${tile.deck}`.toLowerCase().includes(typed.toLowerCase());
  const option = ([id, { name }]) => {
    const onclick = () => {
      closeDialog();
      picked(id);
    };
    const picture = tilePicture(id, { upgraded: false });
    picture.props.loading = "lazy";
    return h("button.choice", { key: id, type: "button", "aria-label": name, onclick }, picture);
  };
  const search = { "aria-label": "Search", placeholder: "Search by name or deck", autofocus: true };
  openDialog(() => ({
    title: heading,
    kind: "list",
    body: [
      h("input", { ...search, value: typed, oninput: ({ target }) => (typed = target.value) }),
      h(".choices", Object.entries(game.pack.tiles).filter(fits).map(option)),
    ],
  }));
}

/** The tiles, cards or attachments at a key of the position, each with a button that removes it. */
function items(label, sort, holderIn, key) {
  const listed = holderIn(copyOfGiven())[key] ?? [];
  const item = (id, index) => {
    const onclick = () => change((given) => holderIn(given)[key].splice(index, 1));
    return h(".item", { "data-sort": sort }, tilePicture(id), iconButton("close", `Remove ${tileName(id)}`, onclick));
  };
  const added = (id) => change((given) => (holderIn(given)[key] = [...(holderIn(given)[key] ?? []), id]));
  const add = h("button", { type: "button", onclick: () => pick(label, sort, added) }, icon("plus"), label);
  return Object.values(game.pack.tiles).some((tile) => tile.sort === sort) && h(".items", listed.map(item), add);
}

const beside = ([across, down], edge) => [across + STEPS[edge][0], down + STEPS[edge][1]];

/** The first turn at which most of a tile's edges match those of its neighbours. */
function bestTurn(tile, cell, village) {
  const way = (id, turn, edge) => {
    const [{ roads, water }, printed] = [game.pack.edges[id], (edge - turn + 6) % 6];
    return ((roads >> printed) & 1) + 2 * ((water >> printed) & 1);
  };
  const matches = (turn) =>
    STEPS.filter((_, edge) => {
      const other = village.find(({ at }) => String(at) === String(beside(cell, edge)));
      return other && way(other.tile, other.turn, (edge + 3) % 6) === way(tile, turn, edge);
    }).length;
  return [...STEPS.keys()].sort((one, other) => matches(other) - matches(one))[0];
}

function village(seat) {
  const spots = withJoins(shownVillage(seat));
  const cells = new Map(spots.flatMap(({ at }) => STEPS.map((_, edge) => [String(beside(at, edge)), beside(at, edge)])));
  for (const { at } of spots) cells.delete(String(at));
  const { name } = game.view.players[seat];
  const laid = (spot, index) => {
    const props = { "aria-label": `Change ${tileName(spot.tile)}`, onclick: () => openSpot(seat, index) };
    const content = h(".laid", h("div", { inert: true }, lyingTile(spot.tile, spot)), h("button.face", props));
    return { at: spot.at, content };
  };
  const gap = (at) => {
    const build = (tile) => change((given) => villageOf(given, seat).push({ tile, at, turn: bestTurn(tile, at, spots) }));
    const props = { "aria-label": `Add a tile for ${name} at ${at}`, onclick: () => pick("Add a tile", "tile", build) };
    return { at, content: h("button.gap.fits", props) };
  };
  return map([...spots.map(laid), ...[...cells.values()].map(gap)]);
}

function openSpot(seat, index) {
  const spotIn = (given) => villageOf(given, seat)[index];
  const fieldsIn = (given) => (spotIn(given).fields ??= {});
  const turnBy = (steps) => () => change((given) => (spotIn(given).turn = ((spotIn(given).turn ?? 0) + steps) % 6));
  const flip = () => change((given) => (spotIn(given).upgraded = !spotIn(given).upgraded));
  function remove() {
    closeDialog();
    change((given) => villageOf(given, seat).splice(index, 1));
  }
  openDialog(() => {
    const { tile, turn, arcs } = shownVillage(seat)[index];
    const field = ({ corners }) => {
      const corner = Math.min(...corners.map((each) => ((each - turn + 6) % 6) + 1));
      return [h("h3", `In field ${corner}`), counters("fields", `in field ${corner}`, fieldsIn, corner)];
    };
    const upgraded = { type: "button", "aria-pressed": game.view.tiles[tile].upgraded, onclick: flip };
    return {
      title: tileName(tile),
      kind: "with-tile",
      body: [
        h(
          ".spot",
          lyingTile(tile, withJoins(shownVillage(seat))[index]),
          h(
            ".items",
            iconButton("left", "Turn left", turnBy(5)),
            game.pack.tiles[tile].sides.length > 1 && h("button.option", upgraded, "Upgraded"),
            iconButton("right", "Turn right", turnBy(1)),
          ),
        ),
        h(
          ".contents",
          h("h3", "On the tile"),
          counters("holds", "on the tile", spotIn, "holds"),
          arcs.map(field),
          items("Attach", "attachment", spotIn, "attached"),
        ),
      ],
      actions: [index > 0 && h("button", { type: "button", onclick: remove }, "Remove the tile"), cancelButton("Done")],
    };
  });
}

function player({ name }, seat) {
  const seatIn = (given) => given.players[seat];
  return h(
    "section.card.seat",
    { style: seatColour(seat), "aria-label": name },
    h("h2", seatBadge(seat), name, seat === 0 && h("small", "moves first")),
    h("p.hint", "Click a piece to put one behind the screen, a place to add a tile, and a tile to change it."),
    counters("screen", `for ${name}`, seatIn, "screen"),
    items(`Give ${name} a card`, "card", seatIn, "cards"),
    village(seat),
  );
}

function choice(label, value, options, set) {
  const props = { value: String(value), onchange: ({ target: { value: picked } }) => change((given) => set(given, picked)) };
  return h("label", label, h("select", props, options.map((id) => h("option", { value: id }, title(String(id))))));
}

export function layout() {
  const { players, season = game.pack.seasons[0] } = recorder.recording.given;
  const seat = (given, count) =>
    (given.players = Array.from({ length: Number(count) }, (_, at) => given.players[at] ?? newPlayer(at)));
  return h(
    "main.layout",
    { "aria-busy": game.isWaiting },
    h(
      "section.card.middle",
      choice("Season", season, game.pack.seasons, (given, id) => (given.season = id)),
      choice("Players", players.length, game.pack.player_counts, seat),
      items("Put a tile on offer", "tile", (given) => given, "offer"),
      items("Lay a card open", "card", (given) => given, "row"),
    ),
    h(".seats", players.map(player)),
  );
}

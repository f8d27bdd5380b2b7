// The dialog that puts workers at or on a tile: which colour, how many, and which outbid groups.
// It offers the legal moves, and for anything else it shows the engine's reason.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { objection } from "../page/notices.js";
import { title } from "../page/words.js";
import { openTile, portrait } from "./description.js";
import { game, legalMoves, play, reasonAgainst } from "./game.js";
import { goodsRow, goodsWords, pieceCount, piecePicture, tileName } from "./pictures.js";

const FEWEST_NUMBERS = 6;

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const notIn = (tiles, others) => tiles.filter((tile) => !others.includes(tile)).length;
const countOf = (workers, colour) => workers.find(([piece]) => piece === colour)?.[1] ?? 0;

/** Outbid workers are of no other use, so they go first. */
const cheapest = (moves) =>
  moves.toSorted((a, b) => pieceCount(a.workers) - pieceCount(b.workers) || b.groups.length - a.groups.length)[0];

export function openWorkers(verb, tile) {
  const moves = legalMoves(verb, tile);
  const form = { verb, tile, moves, isMixed: moves.some((move) => move.workers.length > 1) };
  if (verb === "use" && !game.pack.tiles[tile].sides[Number(game.view.tiles[tile].upgraded)].has_use)
    return openTile(tile);
  choose(form, cheapest(moves) ?? likelyWish(verb, tile));
  openDialog(() => draw(form));
}

/** What the player would try, so that the engine can say why it will not do. */
function likelyWish(verb, tile) {
  const { colour, bids, last_use } = game.view.tiles[tile];
  const toBeat = verb === "bid" ? (bids.at(-1)?.strength ?? 0) : last_use;
  const held = game.pack.colours.find((each) => countOf(ownScreen(), each));
  return { workers: [[colour ?? held ?? game.pack.colours[0], toBeat + 1]], groups: [] };
}

const ownScreen = () => game.view.players[game.view.viewer].screen;

async function choose(form, { workers, groups }) {
  const move = form.moves.find(
    (each) => same(each.workers, workers) && same(each.groups.toSorted(), groups.toSorted()),
  );
  Object.assign(form, { workers, groups, move, reason: null });
  if (move) return;
  const goods =
    workers.map(([colour, count]) => `${count} ${colour}`).join(" and ") || `0 ${game.pack.colours[0]}`;
  const reason = await reasonAgainst(
    `${form.verb} ${form.tile} ${goods}${groups.length ? ` from ${groups.join(" and ")}` : ""}`,
  );
  if (form.workers === workers && form.groups === groups) form.reason = reason;
  redraw();
}

/** The legal move among these that changes least, or else the wish itself. */
function chooseNearest(form, candidates, wish) {
  const apart = (move, colour) => Math.abs(countOf(move.workers, colour) - countOf(wish.workers, colour));
  const distance = (move) =>
    100 * (notIn(move.groups, wish.groups) + notIn(wish.groups, move.groups)) +
    game.pack.colours.reduce((sum, colour) => sum + apart(move, colour), 0);
  choose(form, candidates.toSorted((a, b) => distance(a) - distance(b))[0] ?? wish);
}

function draw(form) {
  const fields = form.isMixed ? mixFields(form) : [colourField(form), numberField(form)];
  return {
    title: `${form.verb === "bid" ? "Bid on" : "Use"} ${tileName(form.tile)}`,
    kind: "with-tile",
    body: [portrait(form.tile), h(".fields", fields, groupsField(form), objection(form.reason))],
    actions: [
      cancelButton(),
      h(
        "button.primary",
        { disabled: !form.move, autofocus: true },
        form.verb === "bid" ? "Bid " : "Place ",
        goodsWords(form.workers),
        form.move?.extra > 0 && `, counting as ${pieceCount(form.workers) + form.move.extra}`,
      ),
    ],
    submit: () => form.move && play(form.move),
  };
}

const option = (props, isChosen, isLegal, ...content) =>
  h(
    "button.option",
    { type: "button", "aria-pressed": isChosen, class: { unlikely: !isLegal }, ...props },
    content,
  );

function colourField(form) {
  const options = game.pack.colours.map((colour) => {
    const candidates = form.moves.filter((move) => countOf(move.workers, colour));
    const onclick = () =>
      choose(form, cheapest(candidates) ?? { workers: [[colour, pieceCount(form.workers)]], groups: [] });
    const held = h("small", `you have ${countOf(ownScreen(), colour)}`);
    return option(
      { onclick },
      form.workers[0][0] === colour,
      candidates.length,
      piecePicture(colour),
      title(colour),
      held,
    );
  });
  return h("fieldset.colours", h("legend", "Colour"), options);
}

function numbers(form, colour, first, wishFor) {
  const last = Math.max(
    form.isMixed ? 0 : FEWEST_NUMBERS,
    ...[form, ...form.moves].map((move) => countOf(move.workers, colour)),
  );
  return Array.from({ length: last - first + 1 }, (_, index) => {
    const count = first + index;
    const wish = { workers: wishFor(count), groups: form.groups };
    const exact = form.moves.filter((move) => same(move.workers, wish.workers));
    // The other colours then give way.
    const candidates = exact.length ? exact : form.moves.filter((move) => countOf(move.workers, colour) === count);
    const props = {
      "aria-label": `${count} ${colour}`,
      onclick: () => chooseNearest(form, candidates, wish),
    };
    return option(props, countOf(form.workers, colour) === count, candidates.length, count);
  });
}

function numberField(form) {
  const [[colour]] = form.workers;
  const legend = form.verb === "bid" ? "Your whole bid" : "Workers";
  return h(
    "fieldset.numbers",
    h("legend", legend),
    numbers(form, colour, 1, (count) => [[colour, count]]),
  );
}

function mixFields(form) {
  const colours = game.pack.colours.filter((colour) =>
    form.moves.some((move) => countOf(move.workers, colour)),
  );
  const fields = colours.map((colour) => {
    const wishFor = (count) =>
      colours
        .map((each) => [each, each === colour ? count : countOf(form.workers, each)])
        .filter(([, workers]) => workers);
    const legend = h(
      "legend",
      piecePicture(colour),
      `${title(colour)}: you have ${countOf(ownScreen(), colour)}`,
    );
    return h("fieldset.numbers", legend, numbers(form, colour, 0, wishFor));
  });
  return [form.verb === "bid" && h("p.hint", "Your whole bid, in which some colours may mix."), fields];
}

function groupsField(form) {
  const options = Object.entries(game.view.tiles).flatMap(([tile, { bids }]) => {
    const group = bids.find((bid) => bid.seat === game.view.viewer && !bid.leads);
    if (!group || (form.verb === "bid" && tile === form.tile)) return [];
    const isChosen = form.groups.includes(tile);
    const groups = isChosen ? form.groups.filter((other) => other !== tile) : [...form.groups, tile];
    const candidates = form.moves.filter((move) => move.groups.includes(tile) !== isChosen);
    const alike = candidates.filter((move) => countOf(move.workers, group.workers[0][0]));
    const onclick = () =>
      chooseNearest(form, alike.length ? alike : candidates, { workers: form.workers, groups });
    return option(
      { onclick },
      isChosen,
      isChosen || candidates.length,
      goodsRow(group.workers),
      `from ${tileName(tile)}`,
    );
  });
  return options.length > 0 && h("fieldset.groups", h("legend", "Bring outbid workers along"), options);
}

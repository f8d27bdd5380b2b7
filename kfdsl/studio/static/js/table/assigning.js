// The dialog for allocation by hand: pick a piece and how many, then the tile that shall score them.
// The game takes one piece a move, so a gift of several is a run of moves, and taking it back a run of undos.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { counted, sentence } from "../page/words.js";
import { game, legalMoves, play, undo } from "./game.js";
import { goodsRow, heap, placeName, tileName, tilePicture } from "./pictures.js";

const MOST_NUMBERS = 5;

// The dialog opens anew after each move, and goes on where it was.
let picked = null;
let amount = Infinity;
let scrolled = 0;
let marks = []; // how many pieces had been given before each gift
let isBusy = false;
let onNextView = null;

const isOf = (move, spare) => move.piece === spare?.piece && move.source === spare?.source;
const isSameGift = (one, other) => isOf(one, other) && one.tile === other.tile;
const moveFor = (gift) => legalMoves("assign").find((move) => isSameGift(move, gift));
const given = () => game.view.decision?.given;

/** To be called with each new view of the table. */
export function followAssigning() {
  if (!given()) [picked, amount, scrolled, marks] = [null, Infinity, 0, []];
  onNextView?.();
}

/** Whether a request left the same allocation open, with this many more pieces given. */
async function changesGiven(by, request) {
  const [before, seat] = [given().length, game.view.viewer];
  await new Promise((resolve) => {
    onNextView = resolve;
    request();
  });
  return game.view.viewer === seat && given()?.length === before + by;
}

async function give(gifts) {
  marks.push(given().length);
  for (const gift of gifts) {
    const move = moveFor(gift);
    if (!move || !(await changesGiven(1, () => play(move)))) return;
  }
}

async function takeBackTo(count) {
  marks = marks.filter((mark) => mark < count);
  while (given().length > count) if (!(await changesGiven(-1, undo))) return false;
  return true;
}

/** Earlier gifts stay as long as they are part of the best allocation. */
async function giveBest() {
  const missing = [...game.view.decision.best.gifts];
  let kept = 0;
  for (const gift of given()) {
    const index = missing.findIndex((each) => isSameGift(each, gift));
    if (index < 0) break;
    missing.splice(index, 1);
    kept += 1;
  }
  if (await takeBackTo(kept)) await give(missing);
}

const whileBusy = (task) => async () => {
  if (isBusy || game.isWaiting) return;
  isBusy = true;
  try {
    await task();
  } finally {
    isBusy = false;
    redraw();
  }
};

export function openAssigning() {
  const { spare, scoring, best, given: gifts } = game.view.decision;
  const { total } = game.view.players[game.view.viewer];
  const useful = spare.filter((each) => legalMoves("assign").some((move) => isOf(move, each)));
  picked = useful.find((each) => isOf(each, picked)) ?? useful[0];
  const hasCards = scoring.some(({ tile }) => game.pack.tiles[tile].sort === "card");
  const lastMark = () => marks.findLast((mark) => mark < gifts.length) ?? gifts.length - 1;
  const action = (label, isUseful, task) =>
    h("button", { type: "button", disabled: isBusy || !isUseful, onclick: whileBusy(task) }, label);
  openDialog(() => ({
    title: `Give your pieces to your scoring ${hasCards ? "tiles and cards" : "tiles"}`,
    kind: "wide",
    body: h(
      ".allocation",
      { drawn: keepScrolled },
      h("fieldset.groups", h("legend", "Pick a piece"), useful.map(spareButton)),
      h("fieldset.numbers", h("legend", "Pick how many, and then where they score"), amountButtons()),
      h(".tile-cards", scoring.map(scoringCard)),
    ),
    actions: [
      h("p.hint", `You have ${counted(total, "point")} so far. The best is ${best.points}.`),
      action("Best allocation", total < best.points, giveBest),
      action("Undo", gifts.length, () => takeBackTo(lastMark())),
      cancelButton("Look at the table"),
      h("button.primary", { disabled: isBusy }, "Done"),
    ],
    submit: () => play(legalMoves("done")[0]),
  }));
}

function keepScrolled({ parentElement: body }) {
  if (!body || body.onscroll) return;
  // The dialog is not shown yet, and so cannot scroll.
  queueMicrotask(() => (body.scrollTop = scrolled));
  body.onscroll = () => (scrolled = body.scrollTop);
}

function spareButton(spare) {
  const props = {
    type: "button",
    "aria-pressed": spare === picked,
    autofocus: spare === picked,
    onclick: () => (picked = spare),
  };
  return h(
    "button.option",
    props,
    heap(spare.piece, spare.count),
    whereabouts(spare.source),
  );
}

const whereabouts = (place) =>
  place ? `${place in game.view.fields ? "in" : "on"} ${placeName(place)}` : "behind the screen";

function amountButtons() {
  const fewer = Array.from({ length: Math.min(picked.count - 1, MOST_NUMBERS) }, (_, index) => index + 1);
  const button = (count, label, isChosen) =>
    h("button.option", { type: "button", "aria-pressed": isChosen, onclick: () => (amount = count) }, label);
  return [
    fewer.map((count) => button(count, count, count === amount)),
    button(Infinity, picked.count > 1 ? `All ${picked.count}` : "1", amount >= picked.count),
  ];
}

function scoringCard({ tile, lines, given: goods, points }) {
  const gift = { ...picked, tile };
  return h(
    "button.tile-card.small",
    {
      type: "button",
      disabled: isBusy || !moveFor(gift),
      onclick: whileBusy(() => give(Array(Math.min(amount, picked.count)).fill(gift))),
    },
    tilePicture(tile),
    h("h3", tileName(tile), h("span.points", points)),
    lines.map((line) => h("p", sentence(line))),
    h(".given", goodsRow(goods)),
  );
}

// The bar that says who must do what, with a button for every legal move that has no place on the board.

import { isCompact, isTouch } from "../page/device.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { capital } from "../page/words.js";
import { openAssigning } from "./assigning.js";
import { stayButton, turningButtons } from "./building.js";
import { isOnACard, openChoice } from "./cards.js";
import { openTile } from "./description.js";
import { game, isReplaying, legalMoves, look, play, togglePause } from "./game.js";
import { openDraft, openOffer } from "./hands.js";
import { news } from "./news.js";
import { piecePicture, playerName, seatBadge, seatColour, tileName } from "./pictures.js";
import { openScores } from "./scores.js";

const ON_THE_BOARD = {
  turn: ["bid", "use"],
  transport: ["move"],
  upgrade: ["upgrade"],
  boat: ["take"],
  build: ["place"],
  place: ["choose"],
};
const IN_A_DIALOG = { draft: openDraft, offer: openOffer, assign: openAssigning, card: openChoice };

export const openDecision = () => IN_A_DIALOG[game.view.decision?.kind]?.();

export const openResult = () => openScores(game.view.winners[0] ?? 0);

export function prompt() {
  const { decision, deciding } = game.view;
  const [text, buttons] = decision ? asked(decision) : waiting();
  const bar = h(
    "section.prompt",
    {
      "aria-label": "What to do",
      "data-decision": decision?.kind,
      class: { yours: decision },
      style: deciding === null ? null : seatColour(deciding),
    },
    deciding !== null && seatBadge(deciding),
    h("p", { "aria-live": "polite" }, text),
    h(".answers", buttons),
  );
  return [bar, news()];
}

const tapping = (hint) => hint.replaceAll("Click", "Tap").replaceAll("click", "tap");

function asked(decision) {
  const { kind, heading, hint, moves } = decision;
  const text = [h("b", heading), " ", kind in ON_THE_BOARD && isTouch() ? tapping(hint) : hint];
  if (kind in IN_A_DIALOG) return [text, h("button.primary", { onclick: openDecision }, "Choose")];
  const loose = moves.filter((move) => !ON_THE_BOARD[kind]?.includes(move.verb) && !isOnACard(move));
  return [text, [turningButtons(), stayButton(), carryingButtons(), loose.map(answer)]];
}

/** The piece that was picked up and the others on its tile, which are too small there for a finger. */
function carryingButtons() {
  const { piece: held, source: from } = game.intent;
  if (!held) return null;
  const tileOf = (place) => game.view.fields[place]?.tile ?? place;
  const near = legalMoves("move").filter((move) => tileOf(move.source) === tileOf(from));
  const heaps = new Map(near.map((move) => [`${move.piece} ${move.source}`, move]));
  const option = ([key, { piece, source }]) => {
    const props = {
      key,
      "aria-label": `Carry ${game.pack.pieces[piece].noun}`,
      "aria-pressed": piece === held && source === from,
      onclick: () => (game.intent = { piece, source }),
    };
    return h("button.option.carried", props, piecePicture(piece));
  };
  return [[...heaps].map(option), h("button.put-back", { onclick: () => (game.intent = {}) }, "Put back")];
}

function answer(move) {
  const isWayOut = move.verb === "pass" || move.verb === "done";
  const props = { key: move.text, class: { primary: !isWayOut && move.verb !== "do" }, onclick: () => play(move) };
  return h(
    "button.answer",
    props,
    move.seat != null && seatBadge(move.seat),
    move.goods?.map(([piece]) => piecePicture(piece)),
    capital(move.label),
  );
}

function waiting() {
  const { over, verdict, deciding, step, steps, bot_decides } = game.view;
  if (isReplaying()) {
    return [
      [h("b", "Replay."), ` The table after move ${step} of ${steps}. `, game.isAwaited && h("b", "It is your turn.")],
      h("button.primary", { onclick: () => look() }, "Back to the game"),
    ];
  }
  if (over)
    return [
      [h("b", `${verdict[0]}.`), verdict[1] && ` ${verdict[1]}.`],
      h("button.primary", { onclick: openResult }, icon("trophy"), "Final scores"),
    ];
  if (isLingering()) return newCard();
  if (!bot_decides) return [[`${playerName(deciding)} is next. `, lastMove()], null];
  const pause = game.connection.canPause && h(
    "button",
    { onclick: togglePause },
    icon(game.isPaused ? "play" : "pause"),
    game.isPaused ? "Go on" : "Pause",
  );
  const status = h("b", game.isPaused ? "The bots are paused." : `${playerName(deciding)} is thinking…`);
  return [[status, " ", lastMove()], pause];
}

/** What has just been done. A small screen and a screen reader have it among the news. */
function lastMove() {
  const first = game.view.log.find(({ step }) => step === game.view.step);
  return !isCompact() && first?.seat != null && h("span", { "aria-hidden": true }, first.text);
}

/** Whether a shared window stays with a player who has drawn a card, although another is to decide. */
function isLingering() {
  const { viewer, deciding, own_seats, undo_request } = game.view;
  return viewer !== null && deciding !== viewer && own_seats.includes(deciding) && !undo_request;
}

function newCard() {
  const { viewer, deciding, players } = game.view;
  const card = players[viewer].cards.at(-1);
  return [
    [h("b", `You have drawn ${tileName(card)}.`), ` ${playerName(deciding)} is next.`],
    [
      h("button", { onclick: () => openTile(card) }, "Read it"),
      h("button.answer.primary.hide-screen", { onclick: () => look({ seat: null }) }, "Hide my screen"),
    ],
  ];
}

// The bar that says who must do what, with a button for every legal move that has no place on the board.

import { isTouch } from "../page/device.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { capital } from "../page/words.js";
import { openAssigning } from "./assigning.js";
import { stayButton, turningButtons } from "./building.js";
import { isOnACard, openChoice } from "./cards.js";
import { game, isReplaying, legalMoves, look, play, togglePause } from "./game.js";
import { openDraft, openOffer } from "./hands.js";
import { piecePicture, playerName, seatBadge, seatColour } from "./pictures.js";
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
  return h(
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
      [h("b", "Replay."), ` The table after move ${step} of ${steps}.`],
      h("button.primary", { onclick: () => look() }, "Back to the game"),
    ];
  }
  if (over)
    return [
      [h("b", `${verdict[0]}.`), verdict[1] && ` ${verdict[1]}.`],
      h("button.primary", { onclick: openResult }, icon("trophy"), "Final scores"),
    ];
  if (!bot_decides) return [`${playerName(deciding)} is next.`, null];
  const pause = game.connection.canPause && h(
    "button",
    { onclick: togglePause },
    icon(game.isPaused ? "play" : "pause"),
    game.isPaused ? "Go on" : "Pause",
  );
  const latest = game.view.log.findLast(({ kind }) => kind !== "event");
  const status = h("b", game.isPaused ? "The bots are paused." : `${playerName(deciding)} is thinking…`);
  return [[status, " ", latest?.kind === "move" && latest.text], pause];
}

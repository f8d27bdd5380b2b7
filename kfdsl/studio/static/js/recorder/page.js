// Recording a test: lay out a table or start from a game, make the moves, and tick what must be true.

import { isCompact } from "../page/device.js";
import { confirmThen } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon, iconButton } from "../page/icons.js";
import { attempt, call } from "../page/server.js";
import { counted, sentence } from "../page/words.js";
import { openAllMoves } from "../table/all_moves.js";
import { game, undo } from "../table/game.js";
import { tablePage } from "../table/page.js";
import { openChecks } from "./checks.js";
import { layout } from "./layout.js";
import { keep, recorder, recorderConnection, revise } from "./recording.js";

const ADDRESS = "#/tests/record";

let isLayingOut, usualConnection;

export const resumeButton = () => recorder.recording && h("a.button", { href: ADDRESS }, "Go on recording");

/** With null, the table starts empty. */
export function record(recording) {
  keep(recording);
  location.hash = ADDRESS;
}

function recordFromHere() {
  const moment = { game: Number(game.id), step: game.view.step };
  const start = () => attempt(async () => record(await call("POST", "/recorder/moment", moment)));
  if (game.view.over) return start();
  const text = "You will play every seat, and so see all screens and hands. The game itself stays as it is.";
  confirmThen("Make a test from this moment?", text, "Make the test", start);
}

/** The table of one of the studio's games, from which a recording can start. */
export const recordableTablePage = Object.assign(Object.create(tablePage), {
  tools: () => [tablePage.tools(), game.view && !isCompact() && iconButton("tick", "Make a test from here", recordFromHere)],
});

function enter() {
  [usualConnection, game.connection] = [game.connection, recorderConnection];
  isLayingOut = !recorder.recording?.lead_in && !recorder.recording?.moves.length;
  return tablePage.enter("recording");
}

function leave() {
  tablePage.leave();
  game.connection = usualConnection;
}

function layOut() {
  async function begin() {
    await revise({ moves: [] });
    isLayingOut = true;
  }
  if (!recorder.recording.moves.length) return begin();
  confirmThen("Lay out the table again?", "The moves that you made are taken back.", "Take them back", begin);
}

function stages() {
  const { lead_in, moves } = recorder.recording;
  const stage = (label, isCurrent, onclick) => h("button", { "aria-pressed": isCurrent, onclick }, label);
  return h(
    "nav.stages",
    { "aria-label": "Recording a test" },
    h("b", "A new test"),
    !lead_in && stage("Lay out the table", isLayingOut, layOut),
    stage("Make the moves", !isLayingOut, () => (isLayingOut = false)),
    h("button.primary", { onclick: openChecks }, "Tick what must be true"),
    h("span.hint", moves.length ? `${counted(moves.length, "move")}, the last: ${moves.at(-1)}` : "No moves yet"),
  );
}

const failure = () =>
  h(
    "main.empty",
    h("h1", "This test cannot be recorded"),
    h("p", sentence(game.error)),
    h("a.button", { href: "#/tests" }, "Back to the tests"),
  );

function draw() {
  if (game.error) return failure();
  return game.view ? [stages(), isLayingOut ? layout() : tablePage.draw()] : h("main.table");
}

const tools = () =>
  game.view &&
  !isLayingOut && [
    h("button", { disabled: !game.view.undo, onclick: undo }, icon("undo"), "Undo"),
    iconButton("list", "All legal moves", openAllMoves, { disabled: !game.view.decision }),
  ];

export const recorderPage = {
  enter,
  leave,
  draw,
  tools,
  get shortcuts() {
    return isLayingOut ? {} : tablePage.shortcuts;
  },
};

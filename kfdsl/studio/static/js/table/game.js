// The open game, as the server last showed it, and everything that the page asks of it.

import { confirmThen } from "../page/dialog.js";
import { redraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { lockPresses } from "../page/presses.js";
import { recall, remember } from "../page/remembered.js";
import { attempt, saveFile } from "../page/server.js";

export const PACES = { slow: 1600, normal: 650, instant: 0 };

export const game = {
  connection: null, // table/client.js, or the recorder's
  id: null,
  pack: null, // the tiles, pieces and seasons of this game's pack, and the `address` of their pictures
  view: null,
  intent: {}, // a move half made by clicking, such as the piece that was picked up
  error: null,
  isWaiting: false,
  isAwaited: false, // the game waits for this window, whatever moment it shows
  isPaused: false,
  pace: recall("pace", "normal"),
  onView: () => {},
};

export function openGame(id) {
  Object.assign(game, { id, pack: null, view: null, error: null, isPaused: false });
  return game.connection.open(id);
}

export function closeGame() {
  game.connection.close();
  Object.assign(game, { id: null, isWaiting: false });
}

export function show(view) {
  const before = game.view;
  Object.assign(game, { view, intent: {}, isWaiting: false });
  if (!before || question(before) !== question(view)) lockPresses();
  game.onView(before);
  redraw();
}

/** What the table asks of those in front of it. While others play one after another, that stays the same. */
function question({ viewer, decision, handover, over, decision_number, step, steps, undo_request }) {
  if (undo_request?.asked != null) return `undo ${undo_request.asked}`;
  if (step < steps) return "replay";
  return `${viewer} ${decision || handover !== null || over ? decision_number : "waiting"}`;
}

/** The table as it is now, or as it was after some step. */
export const look = (where = {}) => game.connection.look(where);

export const isReplaying = () => game.view.step < game.view.steps;

export const legalMoves = (verb, tile) =>
  (game.view.decision?.moves ?? []).filter((move) => move.verb === verb && (!tile || move.tile === tile));

export async function play(move) {
  if (game.isWaiting) return;
  tell(null);
  // The server refuses a move that names another decision than the open one.
  const request = { move: move.text, decision: game.view.decision_number };
  const warning = await game.connection.play(request);
  const insist = () => game.connection.play({ ...request, despite_warning: true });
  if (warning) confirmThen("Are you sure?", warning, "Do it anyway", insist);
}

/** Why the engine would refuse a move, or null if it would not. */
export const reasonAgainst = async (move) =>
  (await attempt(() => game.connection.check({ move, decision: game.view.decision_number })))?.message;

export async function explain(text) {
  const { view } = game;
  const reason = await reasonAgainst(text);
  if (game.view === view) tell(reason, "refusal");
}

export const undo = () => game.view.undo && game.connection.undo();

export const answerUndo = (answer, seat) => game.isWaiting || game.connection.answerUndo(answer, seat);

export function setPace(pace) {
  game.pace = pace;
  remember("pace", pace);
  game.connection.followPace();
}

export function togglePause() {
  game.isPaused = !game.isPaused;
  game.connection.followPace();
}

export async function downloadGame() {
  const record = await attempt(() => game.connection.record());
  if (record) saveFile(new Blob([record.text], { type: "application/json" }), record.name);
}

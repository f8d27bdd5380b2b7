// The open game, as the server last showed it, and everything that the page asks of it.

import { closeDialog, confirmThen } from "../page/dialog.js";
import { redraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { lockPresses } from "../page/presses.js";
import { recall, remember } from "../page/remembered.js";
import { attempt, call, connection, Unreachable } from "../page/server.js";
import { listing } from "../page/words.js";

export const PACES = { slow: 1600, normal: 650, instant: 0 };
const RETRY_MS = 2000;

export const game = {
  id: null,
  pack: null, // the tiles, pieces and seasons of this game's pack
  view: null,
  intent: {}, // a move half made by clicking, such as the piece that was picked up
  error: null,
  isWaiting: false,
  isPaused: false,
  pace: recall("pace", "normal"),
  onView: () => {},
};

let timer;
let requests = 0;
let latestRequest = null;
let wasRefused = false;

export async function openGame(id) {
  Object.assign(game, { id, pack: null, view: null, error: null, isPaused: false });
  try {
    const pack = await call("GET", `/games/${encodeURIComponent(id)}/pack`);
    if (game.id !== id) return;
    game.pack = pack;
    await look();
  } catch (error) {
    if (game.id !== id) return;
    if (error instanceof Unreachable) timer = setTimeout(openGame, RETRY_MS, id);
    else game.error = error.message;
    redraw();
  }
}

export function closeGame() {
  clearTimeout(timer);
  requests += 1;
  Object.assign(game, { id: null, isWaiting: false });
}

/** Only the answer to the latest request is shown. */
function show(method, path, body) {
  if (game.id) latestRequest = send(method, path, body);
  return latestRequest;
}

async function send(method, path, body) {
  clearTimeout(timer);
  const request = ++requests;
  game.isWaiting = true;
  const answer = await attempt(() => call(method, `/games/${game.id}${path}`, body));
  if (request !== requests) return;
  game.isWaiting = false;
  const followsRefusal = wasRefused;
  wasRefused = !answer;
  if (!answer) {
    game.isPaused ||= path === "/advance" && !connection.isLost;
    timer = setTimeout(look, method === "POST" && !connection.isLost ? 0 : RETRY_MS);
    return redraw();
  }
  if (answer.warning) {
    const insist = () => show(method, path, { ...body, despite_warning: true });
    return confirmThen("Are you sure?", answer.warning, "Do it anyway", insist);
  }
  const before = game.view;
  answer.log = [...(before?.log ?? []).filter(({ step }) => step < answer.log_from), ...answer.log];
  Object.assign(game, { view: answer, intent: {} });
  // An open dialog or a notice may hold the last viewer's secrets.
  const isNewViewer = before?.viewer !== answer.viewer;
  if (isNewViewer && !followsRefusal) tell(null);
  if (isNewViewer || path !== "/advance") closeDialog();
  if (!before || question(before) !== question(answer)) lockPresses();
  game.onView(before);
  callBots();
}

/** What the table asks of those in front of it. While bots play one after another, that stays the same. */
function question({ viewer, bot_decides, decision_number, step, steps }) {
  if (step < steps) return "replay";
  return `${viewer} ${bot_decides ? "bots" : decision_number}`;
}

function callBots() {
  clearTimeout(timer);
  if (!game.view.bot_decides || game.isPaused) return;
  timer = setTimeout(
    () => show("POST", "/advance", { ...moment(), hurry: game.pace === "instant" }),
    PACES[game.pace],
  );
}

/** The server refuses a request that names another decision than the open one. */
const moment = () => ({
  seat: game.view.viewer,
  decision: game.view.decision_number,
  log_mark: game.view.log_mark,
});

/** The table as it is now, or as it was after some step. */
export function look({ step, seat = game.view?.viewer } = {}) {
  const query = Object.entries({ step, seat, log_mark: game.view?.log_mark }).filter(([, value]) => value != null);
  return show("GET", `?${new URLSearchParams(query)}`);
}

export const isReplaying = () => game.view.step < game.view.steps;

export const legalMoves = (verb, tile) =>
  (game.view.decision?.moves ?? []).filter((move) => move.verb === verb && (!tile || move.tile === tile));

export function play(move) {
  if (game.isWaiting) return;
  tell(null);
  return show("POST", "/moves", { ...moment(), move: move.text });
}

/** Why the engine would refuse a move, or null if it would not. */
export const reasonAgainst = async (text) =>
  (await attempt(() => call("POST", `/games/${game.id}/check`, { ...moment(), move: text })))?.message;

export async function explain(text) {
  const { view } = game;
  const reason = await reasonAgainst(text);
  if (game.view === view) tell(reason, "refusal");
}

export function undo() {
  const { undo: offered, viewer, players } = game.view;
  if (!offered) return;
  const others = offered.seats.filter((seat) => seat !== viewer);
  async function takeBack() {
    // A bot may be moving just now. Its move is shown first, and is then taken back too.
    await latestRequest;
    if (game.view?.undo?.move === offered.move) show("POST", "/undo", { ...moment(), agreed: others });
  }
  if (!others.length) return takeBack();
  const names = listing(others.map((seat) => players[seat].name));
  const text = `The last move was made by ${names}. Take it back only if they agree.`;
  confirmThen(`Undo a move by ${names}?`, text, "Undo the move", takeBack);
}

export function setPace(pace) {
  game.pace = pace;
  remember("pace", pace);
  if (!game.isWaiting) callBots();
}

export function togglePause() {
  game.isPaused = !game.isPaused;
  if (!game.isWaiting) callBots();
}

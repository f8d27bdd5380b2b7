// The open game, as the server last showed it, and everything that the page asks of it.

import { closeDialog } from "../page/dialog.js";
import { redraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { recall, remember } from "../page/remembered.js";
import { attempt, call, connection, Unreachable } from "../page/server.js";

export const PACES = { slow: 1600, normal: 650, instant: 0 };
const RETRY_MS = 2000;

export const game = {
  id: null,
  box: null, // the tiles, pieces and seasons of this game's pack
  scene: null,
  intent: {}, // a move half made by clicking, such as the piece that was picked up
  trouble: null,
  isWaiting: false,
  isPaused: false,
  pace: recall("pace", "normal"),
  onScene: () => {},
};

let timer;
let asked = 0;

export async function openGame(id) {
  Object.assign(game, { id, box: null, scene: null, trouble: null, isPaused: false });
  try {
    const box = await call("GET", `/games/${encodeURIComponent(id)}/box`);
    if (game.id !== id) return;
    game.box = box;
    await look();
  } catch (error) {
    if (game.id !== id) return;
    if (error instanceof Unreachable) timer = setTimeout(openGame, RETRY_MS, id);
    else game.trouble = error.message;
    redraw();
  }
}

export function closeGame() {
  clearTimeout(timer);
  asked += 1;
  Object.assign(game, { id: null, isWaiting: false });
}

/** Only the answer to the latest question is shown. */
async function show(method, path, body) {
  if (!game.id) return;
  clearTimeout(timer);
  const question = ++asked;
  game.isWaiting = true;
  const scene = await attempt(() => call(method, `/games/${game.id}${path}`, body));
  if (question !== asked) return;
  game.isWaiting = false;
  if (!scene) {
    game.isPaused ||= path === "/advance" && !connection.isLost;
    timer = setTimeout(look, RETRY_MS);
    return redraw();
  }
  const before = game.scene;
  Object.assign(game, { scene, intent: {} });
  if (path !== "/advance") closeDialog();
  game.onScene(before);
  callBots();
}

function callBots() {
  clearTimeout(timer);
  if (!game.scene.bot_decides || game.isPaused) return;
  timer = setTimeout(
    () => show("POST", "/advance", { ...moment(), hurry: game.pace === "instant" }),
    PACES[game.pace],
  );
}

const moment = () => ({ seat: game.scene.viewer, step: game.scene.steps });

/** The table as it is now, or as it was after some step. */
export function look({ step, seat = game.scene?.viewer } = {}) {
  const query = Object.entries({ step, seat }).filter(([, value]) => value != null);
  return show("GET", `?${new URLSearchParams(query)}`);
}

export const isReplaying = () => game.scene.step < game.scene.steps;

export const legalMoves = (verb, tile) =>
  (game.scene.decision?.moves ?? []).filter((move) => move.verb === verb && (!tile || move.tile === tile));

export function play(move) {
  if (game.isWaiting) return;
  tell(null);
  return show("POST", "/moves", { ...moment(), move: move.text });
}

/** Why the engine would refuse a move, or null if it would not. */
export const reasonAgainst = async (text) =>
  (await attempt(() => call("POST", `/games/${game.id}/check`, { ...moment(), move: text })))?.message;

export async function explain(text) {
  tell(await reasonAgainst(text), "refusal");
}

export function undo() {
  if (game.scene.can_undo) show("POST", "/undo", { seat: game.scene.viewer });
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

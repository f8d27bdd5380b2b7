// A game in the studio. The page asks for each view over HTTP, and calls on the bots at its own pace.

import { confirmThen, dismissDialog } from "../page/dialog.js";
import { redraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { attempt, call, connection, Unreachable } from "../page/server.js";
import { listing } from "../page/words.js";
import { game, PACES, show, withWholeLog } from "./game.js";

const RETRY_MS = 2000;

let timer;
let requests = 0;
let latestRequest = null;
let wasRefused = false;

const address = () => `/games/${encodeURIComponent(game.id)}`;

async function open(id) {
  try {
    const pack = await call("GET", `${address()}/pack`);
    if (game.id !== id) return;
    game.pack = { ...pack, address: `/api${address()}` };
    await look();
  } catch (error) {
    if (game.id !== id) return;
    if (error instanceof Unreachable) timer = setTimeout(open, RETRY_MS, id);
    else game.error = error.message;
    redraw();
  }
}

function close() {
  clearTimeout(timer);
  requests += 1;
}

/** Only the answer to the latest request is shown. Gives the warning, if one comes in place of a view. */
function ask(method, path, body) {
  if (!game.id) return null;
  latestRequest = send(method, path, body);
  return latestRequest;
}

async function send(method, path, body) {
  clearTimeout(timer);
  const request = ++requests;
  game.isWaiting = true;
  const answer = await attempt(() => call(method, address() + path, body));
  if (request !== requests) return;
  game.isWaiting = false;
  const followsRefusal = wasRefused;
  wasRefused = !answer;
  if (!answer) {
    game.isPaused ||= path === "/advance" && !connection.isLost;
    timer = setTimeout(look, method === "POST" && !connection.isLost ? 0 : RETRY_MS);
    return redraw();
  }
  if (answer.warning) return answer.warning;
  // An open dialog or a notice may hold the last viewer's secrets.
  const isNewViewer = game.view?.viewer !== answer.viewer;
  if (isNewViewer && !followsRefusal) tell(null);
  if (isNewViewer || path !== "/advance") dismissDialog();
  show(withWholeLog(answer, game.view));
  callBots();
}

function callBots() {
  clearTimeout(timer);
  if (!game.view.bot_decides || game.isPaused) return;
  timer = setTimeout(
    () => ask("POST", "/advance", { ...moment(), hurry: game.pace === "instant" }),
    PACES[game.pace],
  );
}

const moment = () => ({
  seat: game.view.viewer,
  decision: game.view.decision_number,
  log_mark: game.view.log_mark,
});

const query = (values) => `?${new URLSearchParams(Object.entries(values).filter(([, value]) => value != null))}`;

function look({ step, seat = game.view?.viewer } = {}) {
  return ask("GET", query({ step, seat, log_mark: game.view?.log_mark }));
}

function undo() {
  const { undo: offered, viewer, players } = game.view;
  const others = offered.seats.filter((seat) => seat !== viewer);
  async function takeBack() {
    // A bot may be moving just now. Its move is shown first, and is then taken back too.
    await latestRequest;
    if (game.view?.undo?.move === offered.move) ask("POST", "/undo", { ...moment(), agreed: others });
  }
  if (!others.length) return takeBack();
  const names = listing(others.map((seat) => players[seat].name));
  const text = `The last move was made by ${names}. Take it back only if they agree.`;
  confirmThen(`Undo a move by ${names}?`, text, "Undo the move", takeBack);
}

export const studioConnection = {
  lobby: "#/play",
  open,
  close,
  look,
  undo,
  play: (request) => ask("POST", "/moves", { ...moment(), ...request }),
  check: (request) => call("POST", `${address()}/check`, { ...moment(), ...request }),
  followPace: () => game.isWaiting || callBots(),
  remarks: () => call("GET", `${address()}/remarks${query({ seat: game.view.viewer })}`),
  remark: (remark, seat) => call("POST", `${address()}/remarks`, { ...remark, seat }),
  record: () => call("GET", `${address()}/record`),
};

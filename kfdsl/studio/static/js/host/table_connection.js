// A hosted game. Views arrive by push, and those that follow a bot's turn are shown at the viewer's pace.

import { dismissDialog } from "../page/dialog.js";
import { attempt } from "../page/server.js";
import { game, PACES, show, withWholeLog } from "../table/game.js";
import { consent } from "./consent.js";
import { patched } from "./patches.js";
import { request } from "./socket.js";
import { alertFor } from "./turn_alerts.js";

let pushed = null; // as the host has it, with only the newest lines of the log
let latest = null;
let unshown = [];
let isLookingBack = false;
let timer;

const undone = (view) => view.decision_number - view.steps;

function receive(patch) {
  const previous = latest;
  pushed = patched(pushed, patch);
  latest = withWholeLog(pushed, previous);
  consent.request = latest.undo_request;
  alertFor(latest);
  if (!previous || undone(previous) !== undone(latest)) return catchUp();
  const isSameMoment = previous.steps === latest.steps && previous.bot_decides === latest.bot_decides;
  if (isLookingBack) game.view.steps = latest.steps;
  else if (isSameMoment && !unshown.length) game.view.players = latest.players;
  else unshown.push(latest);
  followPace();
}

function followPace() {
  clearTimeout(timer);
  while (unshown.length) {
    const endsBotsTurn = game.view.bot_decides && unshown[0].deciding !== game.view.deciding;
    if (game.view.bot_decides && game.isPaused) return;
    if (endsBotsTurn && PACES[game.pace] && !document.hidden) {
      timer = setTimeout(showNext, PACES[game.pace]);
      return;
    }
    replace(unshown.shift());
  }
}

function showNext() {
  replace(unshown.shift());
  followPace();
}

function catchUp() {
  clearTimeout(timer);
  [unshown, isLookingBack] = [[], false];
  replace(latest);
}

/** A dialog that is open while others play, such as a remark, stays open. */
function replace(view) {
  if (game.view?.decision) dismissDialog();
  show(view);
}

async function look({ step = latest.steps }) {
  if (step >= latest.steps) return catchUp();
  const view = await attempt(() => request("look", { step }));
  if (!view || view.step === view.steps) return catchUp();
  clearTimeout(timer);
  [unshown, isLookingBack] = [[], true];
  replace(withWholeLog(view, latest));
}

/** A move that is made comes back as a push, like anyone else's. */
async function play(move) {
  game.isWaiting = true;
  const answer = await attempt(() => request("play", move));
  if (!answer) catchUp();
  else if (answer.warning) game.isWaiting = false;
  return answer?.warning;
}

async function undo() {
  const before = undone(latest);
  if (latest.undo) await attempt(() => request("undo", latest.undo));
  if (undone(latest) === before) catchUp();
}

export const tableConnection = {
  receive,
  look,
  play,
  undo,
  followPace,
  check: (move) => request("check", move),
  remarks: () => request("remarks"),
  remark: (remark) => request("remark", remark),
  record: () => request("record"),
};

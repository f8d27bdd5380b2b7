// @ts-check
// The table's one client. It shows the views that its transport brings, at the viewer's pace, and sends requests.

import { dismissDialog } from "../page/dialog.js";
import { tell } from "../page/notices.js";
import { attempt, Refusal, Unreachable } from "../page/server.js";
import { game as untypedGame, PACES, show } from "./game.js";

/** @import { Answer, GiveOpinion, RemarkView, TableMessage, TableRequest, TableView } from "./protocol.js" */

/**
 * A way to the table. It hands whatever else the table says to `receive`, before an answer is given.
 * @typedef {object} Transport
 * @property {(request: TableRequest) => Promise<Answer>} request Throws a Refusal.
 * @property {(seat: number) => Promise<unknown>} [claim] Where people share the window.
 * @property {(decision: number, hurry: boolean) => Promise<unknown>} [advance] Where bots wait to be called on.
 * @property {(id: string) => Promise<void>} [open] Where the page chooses its game.
 * @property {() => void} [close]
 * @property {string} [lobby]
 */

const game = /** @type {{view: TableView, isWaiting: boolean, isAwaited: boolean, isPaused: boolean, pace: keyof typeof PACES}} */ (
  /** @type {unknown} */ (untypedGame)
);

/** @type {Transport} */
let transport;
/** @type {TableView} */
let latest;
/** @type {TableView[]} */
let unshown = [];
let isLookingBack = false;
let isAdvancing = false;
let timer = 0;

/** @param {TableMessage} message */
export function receive({ view, notice }) {
  if (view) follow(view);
  if (notice) tell(notice);
}

/** @param {TableView} view */
function follow(view) {
  const previous = game.view && latest;
  latest = withWholeLog(view);
  game.isAwaited = latest.decision !== null || latest.handover !== null;
  if (!previous || storyOf(previous) !== storyOf(latest)) return catchUp();
  const isSameMoment = previous.steps === latest.steps && previous.bot_decides === latest.bot_decides;
  if (isLookingBack) game.view.steps = latest.steps;
  else if (isSameMoment && !unshown.length) Object.assign(game.view, latest);
  else unshown.push(latest);
  followPace();
}

/**
 * Views with the same story follow one from the other, and can wait for their turn to be shown.
 * @param {TableView} view
 */
const storyOf = ({ viewer, decision_number, steps, undo_request }) =>
  [viewer, decision_number - steps, undo_request?.move, undo_request?.waiting].join(" ");

/**
 * A view comes with only the lines of the log that the latest one lacked.
 * @param {TableView} view
 */
function withWholeLog(view) {
  const kept = view.log_from ? latest.log.filter(({ step }) => step < view.log_from) : [];
  return { ...view, log: [...kept, ...view.log] };
}

/** Bots that wait to be called on are called at the viewer's pace. Other bots' turns are shown at that pace. */
function followPace() {
  clearTimeout(timer);
  const pause = PACES[game.pace];
  while (unshown.length) {
    const endsBotsTurn = game.view.bot_decides && unshown[0].deciding !== game.view.deciding;
    if (endsBotsTurn && pause && !transport.advance && !document.hidden) {
      timer = setTimeout(showNext, pause);
      return;
    }
    replace(unshown[0]);
    unshown.shift();
  }
  if (transport.advance && game.view.bot_decides && !game.isPaused && !isAdvancing) timer = setTimeout(callBots, pause);
}

function showNext() {
  replace(unshown[0]);
  unshown.shift();
  followPace();
}

async function callBots() {
  isAdvancing = true;
  try {
    await transport.advance?.(latest.decision_number, game.pace === "instant");
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error instanceof Unreachable) return;
    game.isPaused = true;
    tell(error.message, "refusal");
  } finally {
    isAdvancing = false;
  }
  if (game.view) followPace();
}

function catchUp() {
  [unshown, isLookingBack] = [[], false];
  replace(latest);
  followPace();
}

/**
 * A dialog that is open while others play stays open, but not for a new viewer, as it may hold the last one's secrets.
 * @param {TableView} view
 */
function replace(view) {
  const isNewViewer = game.view?.viewer !== view.viewer;
  if (isNewViewer) tell(null);
  if (isNewViewer || game.view.decision) dismissDialog();
  show(view);
}

/** @param {{step?: number, seat?: number}} where */
async function look({ step = latest.steps, seat }) {
  if (seat !== undefined) return attempt(() => transport.claim?.(seat));
  if (step >= latest.steps) return catchUp();
  clearTimeout(timer);
  const view = (await attempt(() => transport.request({ do: "look", step })))?.view;
  if (!game.view) return;
  if (!view || view.step === view.steps) return catchUp();
  clearTimeout(timer);
  [unshown, isLookingBack] = [[], true];
  replace(withWholeLog(view));
}

/**
 * What a request changes comes back as a view, like anyone else's move.
 * @param {TableRequest} request
 * @returns {Promise<string | undefined>} The warning, if one came instead.
 */
async function change(request) {
  game.isWaiting = true;
  const answer = await attempt(() => transport.request(request));
  game.isWaiting = false;
  if (!answer && game.view) catchUp();
  return answer?.warning;
}

/**
 * What game.js asks of a game.
 * @param {Transport} chosen
 */
export function clientOver(chosen) {
  transport = chosen;
  return {
    lobby: transport.lobby,
    canPause: Boolean(transport.advance),
    open: transport.open,
    close() {
      clearTimeout(timer);
      transport.close?.();
    },
    look,
    followPace,
    /** @param {{decision: number, move: string}} move */
    play: (move) => change({ do: "play", ...move }),
    undo: () => latest.undo && change({ do: "undo", ...latest.undo }),
    /** @param {"agree" | "refuse"} answer @param {number} by */
    answerUndo(answer, by) {
      const question = game.view.undo_request;
      return question && change({ do: answer, move: question.move, undone: question.undone, by });
    },
    /** @param {{decision: number, move: string}} move */
    check: (move) => transport.request({ do: "check", ...move }),
    /** @param {{after: number, tile: string | null, text: string}} remark @param {number} by */
    remark: (remark, by) => transport.request({ do: "remark", ...remark, by }),
    /** @param {RemarkView} remark */
    deleteRemark: ({ seat, ...remark }) => transport.request({ do: "delete_remark", ...remark, by: seat }),
    /** @param {Pick<GiveOpinion, "tile" | "felt">} opinion @param {number} by */
    opinion: (opinion, by) => transport.request({ do: "opinion", ...opinion, by }),
    remarks: () => transport.request({ do: "remarks" }),
    record: () => transport.request({ do: "record" }),
  };
}

// The test that is being recorded, and the connection through which the table plays it.

import { closeDialog } from "../page/dialog.js";
import { redraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { recall, remember } from "../page/remembered.js";
import { attempt, call, Refusal } from "../page/server.js";
import { game, show } from "../table/game.js";
import { settled } from "../workshop/pack.js";

/** `given` is a position. `lead_in` has the moves from it to a moment of a game, or is null. */
export const recorder = { recording: recall("recording", null) };

export function keep(recording) {
  recorder.recording = recording;
  remember("recording", recording);
}

export const ask = (path, more) => call("POST", `/recorder${path}`, { ...recorder.recording, ...more });

let requests = 0;

/** Shows the table with these changes to the recording, and keeps them unless the server refuses them. */
export async function revise(changes, step) {
  const request = ++requests;
  game.isWaiting = true;
  const view = await attempt(() => ask("/view", { ...changes, step }));
  if (request !== requests) return;
  game.isWaiting = false;
  if (!view) return;
  keep({ ...recorder.recording, ...changes });
  if ("moves" in changes) closeDialog();
  show(view);
}

async function open(id) {
  try {
    await settled();
    const pack = await call("GET", "/recorder/pack");
    if (game.id !== id) return;
    game.pack = { ...pack, address: "api/recorder" };
    if (!recorder.recording) keep(emptyTable());
    const view = await ask("/view");
    if (game.id === id) show(view);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (game.id === id) game.error = error.message;
  }
  redraw();
}

const NAMES = ["Ann", "Bob", "Cleo", "Dan", "Eve", "Finn"];

export const newPlayer = (seat) => ({ name: NAMES[seat] ?? `P${seat + 1}` });

function emptyTable() {
  const players = Array.from({ length: Math.min(...game.pack.player_counts) }, (_, seat) => newPlayer(seat));
  return { given: { players }, lead_in: null, moves: [] };
}

async function play({ move }) {
  game.isWaiting = true;
  const answer = await attempt(() => ask("/step", { move }));
  game.isWaiting = false;
  if (answer?.step) await revise({ moves: [...recorder.recording.moves, answer.step] });
  else if (answer) tell(answer.message, "refusal");
}

export const recorderConnection = {
  open,
  close: () => (requests += 1),
  look: ({ step } = {}) => revise({}, step),
  undo: () => revise({ moves: recorder.recording.moves.slice(0, -1) }),
  play,
  check: ({ move }) => ask("/step", { move }),
  followPace() {},
};

// What has happened so far, and the slider that replays it.

import { h } from "../page/dom.js";
import { iconButton } from "../page/icons.js";
import { game, look } from "./game.js";
import { seatColour } from "./pictures.js";

let dragged = null; // where the slider is while the server catches up
const lines = new Map();

async function replayAt(step) {
  const isCatchingUp = dragged !== null;
  dragged = Math.max(0, Math.min(step, game.view.steps));
  if (isCatchingUp) return;
  for (let asked = null; asked !== dragged && game.view;) {
    asked = dragged;
    await look(asked < game.view.steps ? { step: asked } : {});
  }
  dragged = null;
}

export const stepBy = (steps) => replayAt((dragged ?? game.view.step) + steps);

function keepAtEnd(list) {
  if (list.shownLines !== list.childElementCount) list.scrollTop = list.scrollHeight;
  list.shownLines = list.childElementCount;
}

export const lineColour = ({ seat }) => (seat === null ? null : seatColour(seat));

/** The log is most of the page, so a line is described once, and `redraw` skips it afterwards. */
export function logLine({ kind, seat, text }) {
  const key = `${kind} ${seat} ${text}`;
  if (!lines.has(key))
    lines.set(key, h(`li.${kind}`, { style: lineColour({ seat }) }, text));
  return lines.get(key);
}

export function log() {
  const { step, steps } = game.view;
  const slider = {
    type: "range",
    min: 0,
    max: steps,
    value: String(dragged ?? step),
    "aria-label": "Replay",
  };
  return h(
    "section.log",
    { "aria-label": "Log" },
    h("ol", { tabindex: 0, drawn: keepAtEnd }, game.view.log.map(logLine)),
    h(
      ".replay",
      iconButton("back", "One move back", () => stepBy(-1), { disabled: step === 0 }),
      h("input", { ...slider, oninput: (event) => replayAt(event.target.valueAsNumber) }),
      iconButton("forward", "One move on", () => stepBy(1), { disabled: step === steps }),
    ),
  );
}

// Every legal move in the game's notation, for any decision. A move can be picked or typed.

import { isTouch } from "../page/device.js";
import { closeDialog, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { objection } from "../page/notices.js";
import { counted } from "../page/words.js";
import { game, play, reasonAgainst } from "./game.js";

const MOST_SHOWN = 120;

// The dialog stays open while it is typed in, also when another player's undo takes the decision away.
const moves = () => game.view.decision?.moves ?? [];

function choose(move) {
  closeDialog();
  play(move);
}

/** With the focus in the field, a phone would cover the list with its keyboard. */
const moveButton = (move, index) =>
  h("button", { type: "button", autofocus: index === 0 && isTouch(), onclick: () => choose(move) }, move.text);

export function openAllMoves() {
  if (!game.view.decision) return;
  let [typed, reason] = ["", null];
  const matching = () =>
    moves().filter(({ text }) =>
      typed
        .toLowerCase()
        .split(/\s+/)
        .every((word) => text.toLowerCase().includes(word)),
    );
  const oninput = (event) => ([typed, reason] = [event.target.value, null]);
  function leaveField(event) {
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    document.querySelector(".move-list button")?.focus();
  }
  openDialog(() => ({
    title: counted(moves().length, "legal move"),
    body: [
      h("input", {
        value: typed,
        "aria-label": "Move",
        placeholder: "Search, or type a move",
        spellcheck: "false",
        oninput,
        onkeydown: leaveField,
      }),
      objection(reason),
      h(
        ".move-list",
        matching()
          .slice(0, MOST_SHOWN)
          .map(moveButton),
      ),
      matching().length > MOST_SHOWN &&
        h("p.hint", `Type to find the other ${matching().length - MOST_SHOWN}.`),
    ],
    async submit() {
      const text = typed;
      reason = await reasonAgainst(text);
      if (reason === null) choose({ text });
      redraw();
    },
  }));
}

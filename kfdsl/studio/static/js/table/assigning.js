// The dialog for allocation by hand: pick a piece, then the tile that shall score it.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { counted, sentence } from "../page/words.js";
import { game, legalMoves, play, undo } from "./game.js";
import { goodsRow, heap, tileName, tilePicture } from "./pictures.js";

// Kept from one piece to the next, since several alike often go to one tile.
let picked = null;
let lastTile = null;

const isOf = (move, spare) => move.piece === spare?.piece && move.source === spare?.source;

const lastGiven = () => lastTile && legalMoves("assign", lastTile).find((move) => isOf(move, picked));

export function openAssigning() {
  const { spare, scoring } = game.view.decision;
  const useful = spare.filter((each) => legalMoves("assign").some((move) => isOf(move, each)));
  picked = useful.find((each) => isOf(each, picked)) ?? useful[0];
  openDialog(() => ({
    title: "Give your pieces to your scoring tiles",
    kind: "wide",
    body: [
      h("fieldset.groups", h("legend", "Pick a piece, then a tile"), useful.map(spareButton)),
      h(".tile-cards", scoring.map(scoringCard)),
    ],
    actions: [
      h("p.hint", `You have ${counted(game.view.players[game.view.viewer].total, "point")} so far.`),
      h("button", { type: "button", disabled: !game.view.undo, onclick: undo }, "Undo"),
      cancelButton("Look at the table"),
      h("button.primary", "Done"),
    ],
    submit: () => play(legalMoves("done")[0]),
  }));
}

function spareButton(spare) {
  const props = {
    type: "button",
    "aria-pressed": spare === picked,
    autofocus: spare === picked && !lastGiven(),
    onclick: () => (picked = spare),
  };
  return h(
    "button.option",
    props,
    heap(spare.piece, spare.count),
    spare.source ? `on ${tileName(spare.source)}` : "behind the screen",
  );
}

function scoringCard({ tile, lines, given, points }) {
  const move = legalMoves("assign", tile).find((each) => isOf(each, picked));
  return h(
    "button.tile-card.small",
    {
      type: "button",
      disabled: !move,
      autofocus: move === lastGiven(),
      onclick() {
        lastTile = tile;
        play(move);
      },
    },
    tilePicture(tile),
    h("h3", tileName(tile), h("span.points", points)),
    lines.map((line) => h("p", sentence(line))),
    h(".given", goodsRow(given)),
  );
}

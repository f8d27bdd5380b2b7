// Remarks for the designer, on the moment that the table shows or on a tile.

import { cancelButton, closeDialog, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { iconButton } from "../page/icons.js";
import { objection, tell } from "../page/notices.js";
import { attempt, Refusal } from "../page/server.js";
import { game, look } from "./game.js";
import { playerName, tileName } from "./pictures.js";

const LONGEST = 500;

// It outlasts the dialog, so that its writer can make a move and then go on.
let draft = {};

export const remarkButton = () =>
  (game.view.viewer !== null || game.view.over) && iconButton("remark", "Remarks", openRemarks);

function openRemarks() {
  const { viewer, step } = game.view;
  const writer = `${location.hash} ${viewer}`;
  if (draft.writer !== writer || !draft.text) draft = { writer, text: "", tile: "", after: step };
  let [remarks, reason, isSending] = [[], null, false];
  attempt(async () => ({ remarks } = await game.connection.remarks()));

  async function submit() {
    if (isSending) return;
    isSending = true;
    const { text, tile, after } = draft;
    try {
      await game.connection.remark({ text, tile: tile || null, after: Math.min(after, game.view.steps) }, viewer);
      draft = { ...draft, text: "" };
      closeDialog();
      tell("Your remark is saved with the game");
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reason = error.message;
    }
    isSending = false;
    redraw();
  }

  openDialog(() => ({
    title: "Remarks",
    kind: "remarks",
    body: [
      viewer !== null && fields(),
      objection(reason),
      // The dialog stays open when the screen passes to another player, who may not read these.
      viewer === game.view.viewer && h("ul", remarks.map(entry)),
    ],
    actions: [
      h("p.hint", { role: "status" }, game.view.decision && "The table is waiting for you."),
      cancelButton("Close"),
      viewer !== null && h("button.primary", "Leave the remark"),
    ],
    submit,
  }));
}

function fields() {
  const tiles = Object.keys(game.pack.tiles).sort((a, b) => tileName(a).localeCompare(tileName(b)));
  const options = (ids) => ids.map((tile) => h("option", { value: tile }, tileName(tile)));
  const isOut = (tile) => tile in game.view.tiles;
  return [
    h(
      "label",
      "About",
      h(
        "select",
        { value: draft.tile, onchange: (event) => (draft.tile = event.target.value) },
        h("option", { value: "" }, `This moment, after move ${draft.after}`),
        h("optgroup", { label: "On the table" }, options(tiles.filter(isOut))),
        h("optgroup", { label: "Other tiles" }, options(tiles.filter((tile) => !isOut(tile)))),
      ),
    ),
    h("textarea", {
      "aria-label": "Your remark",
      value: draft.text,
      required: true,
      autofocus: true,
      maxlength: LONGEST,
      rows: 4,
      oninput: (event) => (draft.text = event.target.value),
    }),
    h("p.hint", "It is for the designer. The other players can read it once the game is over."),
  ];
}

function entry({ seat, after, tile, text }) {
  function openMoment() {
    closeDialog();
    look({ step: after });
  }
  return h(
    "li",
    h(".about", h("small", playerName(seat), tile && ` on ${tileName(tile)}`), h("p", text)),
    h("button", { type: "button", onclick: openMoment }, `Move ${after}`),
  );
}

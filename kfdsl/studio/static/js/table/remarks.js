// Remarks for the designer, on the moment that the table shows or on a tile.

import { cancelButton, closeDialog, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { iconButton } from "../page/icons.js";
import { objection, tell } from "../page/notices.js";
import { attempt, Refusal } from "../page/server.js";
import { game, look } from "./game.js";
import { isFeatured, playerName, tileName } from "./pictures.js";

export const LONGEST_REMARK = 500;

// It outlasts the dialog, so that its writer can make a move and then go on. `moments` are those at which it was open.
let draft = {};

export const remarkButton = () =>
  (game.view.viewer !== null || game.view.over) && iconButton("remark", "Remarks", openRemarks);

function openRemarks() {
  const { viewer, step } = game.view;
  const writer = `${location.hash} ${viewer}`;
  if (draft.writer !== writer || !draft.text) draft = { writer, text: "", tile: "", moments: [] };
  // One that may have arrived keeps its moment, so that the table knows it when it is sent again.
  if (draft.sent !== draft.text) draft.after = step;
  draft.moments = [...new Set([step, ...draft.moments])];
  let [remarks, reason, isSending] = [[], null, false];
  attempt(async () => ({ remarks } = await game.connection.remarks()));

  async function submit() {
    if (isSending) return;
    isSending = true;
    const { text, tile, after } = draft;
    draft.sent = text;
    try {
      await game.connection.remark({ text, tile: tile || null, after }, viewer);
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

  const remove = (remark) => attempt(async () => ({ remarks } = await game.connection.deleteRemark(remark)));

  openDialog(() => ({
    title: "Remarks",
    kind: "remarks",
    body: [
      viewer !== null && fields(),
      objection(reason),
      // The dialog stays open when the screen passes to another player, who may not read these.
      viewer === game.view.viewer && h("ul", remarks.map((remark) => entry(remark, remove))),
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
  // An undo may have withdrawn some of them.
  draft.after = Math.min(draft.after, game.view.steps);
  draft.moments = [...new Set(draft.moments.map((step) => Math.min(step, game.view.steps)))];
  const moment = (step, index) =>
    h("option", { value: step }, `${index ? "When you wrote before" : "This moment"}, after move ${step}`);
  function choose({ target: { value } }) {
    if (value in game.pack.tiles) draft.tile = value;
    else Object.assign(draft, { tile: "", after: Number(value) });
  }
  const tiles = Object.keys(game.pack.tiles)
    .filter((tile) => !isFeatured(tile))
    .sort((a, b) => tileName(a).localeCompare(tileName(b)));
  const options = (ids) => ids.map((tile) => h("option", { value: tile }, tileName(tile)));
  const isOut = (tile) => tile in game.view.tiles;
  return [
    h(
      "label",
      "About",
      h(
        "select",
        { value: draft.tile || String(draft.after), onchange: choose },
        draft.moments.map(moment),
        game.view.featured.length > 0 && h("optgroup", { label: "Being tested" }, options(game.view.featured)),
        h("optgroup", { label: "On the table" }, options(tiles.filter(isOut))),
        h("optgroup", { label: "Other tiles" }, options(tiles.filter((tile) => !isOut(tile)))),
      ),
    ),
    h("textarea", {
      "aria-label": "Your remark",
      value: draft.text,
      required: true,
      autofocus: true,
      maxlength: LONGEST_REMARK,
      rows: 4,
      oninput: (event) => (draft.text = event.target.value),
    }),
    h("p.hint", "It is for the designer. The other players can read it once the game is over."),
  ];
}

function entry(remark, remove) {
  const { seat, after, tile, text, taken_back } = remark;
  function openMoment() {
    closeDialog();
    look({ step: after });
  }
  return h(
    "li",
    h(
      ".about",
      h("small", playerName(seat), tile && ` on ${tileName(tile)}`),
      h("p", text),
      taken_back && h("small", `It followed a move that was taken back: ${taken_back}`),
    ),
    h("button", { type: "button", onclick: openMoment }, `Move ${after}`),
    game.view.own_seats.includes(seat) && iconButton("trash", "Delete this remark", () => remove(remark)),
  );
}

// The table at the moment of a remark, with the remark above it.

import { closeDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { game, look } from "../table/game.js";
import { tablePage } from "../table/page.js";
import { playerName, tileName } from "../table/pictures.js";

let isOnItsWay = false;

const goToTheRemark = () => look({ step: game.pack.remark.after });

/** The table opens at the game's end, which is not drawn. */
async function enter(id) {
  isOnItsWay = true;
  await tablePage.enter(id);
  if (game.id !== id) return;
  closeDialog();
  if (game.view && game.pack.remark) await goToTheRemark();
  isOnItsWay = false;
  redraw();
}

function banner() {
  const { seat, after, tile, text } = game.pack.remark;
  return h(
    ".remark-banner",
    h("b", playerName(seat), tile && ` on ${tileName(tile)}`, ":"),
    h("q", { dir: "auto" }, text),
    game.view.step !== after && h("button", { onclick: goToTheRemark }, `To move ${after}`),
  );
}

export const momentPage = {
  enter,
  leave: tablePage.leave,
  draw: () => (isOnItsWay ? h("main.table") : [game.view && game.pack.remark && banner(), tablePage.draw()]),
  tools: () => !isOnItsWay && tablePage.tools(),
  get shortcuts() {
    return tablePage.shortcuts;
  },
};

// The dialog that upgrades a tile: both its sides, and a button for each way to pay.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { described } from "./description.js";
import { legalMoves, play } from "./game.js";
import { goodsRow, goodsWords, tileName, tilePicture } from "./pictures.js";

export function openUpgrade(tile) {
  const way = (move, index) => {
    const words = move.goods.length ? `Pay ${goodsWords(move.goods)}` : "Upgrade for free";
    const props = {
      type: "button",
      autofocus: index === 0,
      "aria-label": words,
      title: words,
      onclick: () => play(move),
    };
    return h("button.primary", props, move.goods.length ? ["Pay", goodsRow(move.goods)] : words);
  };
  openDialog(() => ({
    title: `Upgrade ${tileName(tile)}`,
    body: [
      h(".both-sides", tilePicture(tile), icon("forward"), tilePicture(tile, { upgraded: true })),
      described(tile),
    ],
    actions: [cancelButton(), legalMoves("upgrade", tile).map(way)],
  }));
}

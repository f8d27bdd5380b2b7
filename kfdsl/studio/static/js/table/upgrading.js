// The dialog that upgrades a tile or gives it an attachment, with a button for each way to pay.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { described } from "./description.js";
import { legalMoves, play } from "./game.js";
import { goodsRow, goodsWords, tileName, tilePicture } from "./pictures.js";

function way(move, index) {
  const gratis = move.attachment ? "Take it" : "Upgrade for free";
  const words = move.goods.length ? `Pay ${goodsWords(move.goods)}` : gratis;
  const props = {
    type: "button",
    autofocus: index === 0,
    "aria-label": move.attachment ? `${words}: ${tileName(move.attachment)}` : words,
    title: words,
    onclick: () => play(move),
  };
  return h("button.primary", props, move.goods.length ? ["Pay", goodsRow(move.goods)] : words);
}

const attachment = ([item, moves]) =>
  h("li", tilePicture(item), h(".unseen", described(item)), moves.map(way));

export function openUpgrade(tile) {
  const ways = Map.groupBy(legalMoves("upgrade", tile), (move) => move.attachment);
  const upgrades = ways.get(null) ?? [];
  ways.delete(null);
  openDialog(() => ({
    title: `${upgrades.length ? "Upgrade" : "Add to"} ${tileName(tile)}`,
    kind: `${ways.size > 3 ? "wide" : "plain"}${upgrades.length ? ".upgrading" : ""}`,
    body: [
      upgrades.length > 0 && [
        h(".both-sides", tilePicture(tile), icon("forward"), tilePicture(tile, { upgraded: true })),
        described(tile),
      ],
      ways.size > 0 && h("ul.spread", [...ways].map(attachment)),
    ],
    actions: [cancelButton(), upgrades.map(way)],
  }));
}

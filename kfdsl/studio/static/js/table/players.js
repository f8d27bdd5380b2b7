// The players' panels with their live scores, and what lies behind the viewer's own screen.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { counted } from "../page/words.js";
import { ownCard } from "./cards.js";
import { openTile, spoken } from "./description.js";
import { game } from "./game.js";
import { backsRow, goodsRow, seatBadge, seatColour, tilePicture } from "./pictures.js";
import { openScores } from "./scores.js";
import { showVillage } from "./villages.js";

export const players = () => h("section.players", { "aria-label": "Players" }, game.view.players.map(panel));

function panel(player, seat) {
  const meaning = player.screen_is_open ? "were the game to end now" : "for what is in sight";
  const label = `${player.name}: ${counted(player.total, "point")} ${meaning}`;
  const secrets = player.hidden_tiles || player.hand.length;
  return h(
    ".player",
    { style: seatColour(seat), class: { deciding: seat === game.view.deciding } },
    seatBadge(seat),
    h(
      "button.name",
      { title: `Show ${player.name}'s village`, onclick: () => showVillage(seat) },
      h("span", player.name),
      player.bot && h("i", { title: `A ${player.bot} bot` }, icon("bot")),
      player.has_passed && h("small", { class: { out: player.is_out } }, player.is_out ? "out this season" : "passed"),
    ),
    h(
      ".belongings",
      goodsRow(player.belongings),
      player.known.length > 0 &&
        h("span.known", { title: "Taken in plain sight" }, h("small", "seen:"), goodsRow(player.known)),
      player.goal !== null && h("span.goal", `Goal: ${player.goal}`),
      secrets > 0 &&
        h("span.heap", { title: `${counted(secrets, "tile")} in hand` }, h("i.tile-back"), h("b", secrets)),
      backsRow(player.hidden_cards),
      seat !== game.view.viewer && player.cards.map(smallTile),
      player.unplaced.map(smallTile),
    ),
    h("button.points", { title: label, "aria-label": label, onclick: () => openScores(seat) }, player.total),
  );
}

const smallTile = (tile) =>
  h(
    "button.small-tile",
    { key: tile, "data-tile": tile, "aria-label": spoken(tile), onclick: () => openTile(tile) },
    tilePicture(tile),
  );

export function ownScreen() {
  const { viewer } = game.view;
  if (viewer === null) return h("section.screen.shut", icon("hidden"), "Screens and hands are hidden.");
  const { screen, hand, cards, name } = game.view.players[viewer];
  return h(
    "section.screen",
    { "aria-label": "Your screen", style: seatColour(viewer), class: { "two-rows": cards.length && hand.length } },
    h("h2", h("span", name), h("small", "behind the screen")),
    h(".pieces", screen.length ? goodsRow(screen) : h("span.hint", "No pieces")),
    cards.length > 0 && h(".hand.own-cards", { role: "group", "aria-label": "Your cards" }, cards.map(ownCard)),
    hand.length > 0 && h(".hand", h("h2", h("small", "Secret", h("br"), "tiles")), hand.map(smallTile)),
  );
}

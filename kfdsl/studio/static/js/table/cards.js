// Cards: the open row, those behind the viewer's screen, and the dialog in which one is chosen.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { capital, sentence, title } from "../page/words.js";
import { described, openTile, portrait, spoken } from "./description.js";
import { game, legalMoves, play } from "./game.js";
import { cardBack, tileName, tilePicture } from "./pictures.js";

export const isOnACard = (move) => move.verb === "do" && game.pack.tiles[move.tile]?.sort === "card";

const smallCard = (card, props) =>
  h(
    "button.small-card",
    { key: card, "data-tile": card, "aria-label": spoken(card), ...props },
    tilePicture(card),
  );

export const ownCard = (card) =>
  smallCard(card, { class: { playable: legalMoves("do", card).length }, onclick: () => openCard(card, "Keep it") });

/** The open cards that hold for everyone. They stay in sight, whichever part of the table is shown. */
export function sharedCards() {
  function shared(card) {
    const says = game.pack.tiles[card].sides[0].lines.map((line) => sentence(line.english)).join(" ");
    const playable = legalMoves("do", card).length > 0;
    return h(
      "button.shared-card",
      { key: card, "data-tile": card, class: { playable }, onclick: () => openCard(card, "Not now") },
      tilePicture(card),
      h("span.says", h("b", tileName(card)), " ", h("small", "for everyone:"), " ", says),
      playable && h("span.act", "Act"),
    );
  }
  const props = { "aria-label": "Cards that hold for everyone" };
  return game.view.shared.length > 0 && h("section.shared-cards", props, game.view.shared.map(shared));
}

function openCard(card, wayOut) {
  const action = (move) => {
    const label = capital(move.label.replace(`${tileName(card)}: `, ""));
    return h("button.primary", { type: "button", onclick: () => play(move) }, label);
  };
  const actions = legalMoves("do", card).map(action);
  openDialog(() => ({
    title: tileName(card),
    kind: "one-tile",
    body: portrait(card),
    actions: actions.length > 0 && [cancelButton(wayOut), actions],
  }));
}

/** The open cards, and buttons for the attachments that are left to buy and for the discards. */
export function row() {
  const { for_sale, discards, shared } = game.view;
  const open = game.view.row.filter((card) => !shared.includes(card));
  const supplies = Map.groupBy(for_sale, (item) => game.pack.tiles[item].deck);
  const stacks = [...supplies].map(([deck, items]) => stack(title(deck), items));
  if (discards.length) stacks.push(stack("Discards", discards));
  const cards = open.map((card) => smallCard(card, { onclick: () => openTile(card) }));
  const props = { role: "group", "aria-label": "Open cards and supplies" };
  return cards.length + stacks.length > 0 && h(".open-row", props, cards, h(".stacks", stacks));
}

function stack(name, items) {
  const figure = (item) => h("li", { title: tileName(item) }, tilePicture(item), h(".unseen", described(item)));
  const onclick = () =>
    openDialog(() => ({ title: name, kind: "wide", body: h("ul.spread", { tabindex: 0 }, items.map(figure)) }));
  return h("button.stack", { key: name, onclick }, name, h("b", items.length));
}

/** For taking, drawing or discarding a card, and for a choice among tiles that lie in no one part of the table. */
export function openChoice() {
  const { heading, hint, moves } = game.view.decision;
  const shown = moves.find((move) => move.tile)?.tile;
  function face({ tile, label }) {
    if (!tile) return [cardBack(game.pack.tiles[shown].deck), h("h3", capital(label))];
    // A label that says what matters of the tile is shorter than all that is printed on it.
    const gist = label.split(`${tileName(tile)}: `)[1];
    const owner = game.view.players.find(({ village }) => village.some((spot) => spot.tile === tile));
    const name = owner ? `${owner.name}'s ${tileName(tile)}` : tileName(tile);
    return [tilePicture(tile), h("h3", name), gist ? h("p", sentence(gist)) : described(tile)];
  }
  function option(move) {
    const props = { type: "button", "data-sort": game.pack.tiles[move.tile]?.sort, class: { pile: !move.tile } };
    return h("button.tile-card", { ...props, onclick: () => play(move) }, face(move));
  }
  openDialog(() => ({
    title: hint.includes(heading) ? hint : `${heading} ${hint}`,
    kind: "wide",
    body: h(".tile-cards", moves.map(option)),
    actions: cancelButton("Look at the table"),
  }));
}

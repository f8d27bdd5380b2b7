// Every tile of the pack, to search and to open.

import { h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";
import { title } from "../../page/words.js";
import { isWithin, post, removedFrom, workshop } from "../pack.js";
import { picture } from "../pictures.js";
import { problemsAt, problemsBanner, tileLink } from "../problems.js";
import { onceReadable } from "../readable.js";
import { workshopPage } from "../saving.js";
import { written } from "../unsaved.js";
import { nounOfDeck, openNewTile } from "./adding.js";

const OWN = " own"; // no deck's id has a space
const REMOVED = " removed";
const filter = { words: "", deck: null };

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("_", " ").toLowerCase();

const isOwn = (tile) => tile.origin !== "inherited";

const ownFirst = (tiles) => tiles.toSorted((a, b) => isOwn(b) - isOwn(a));

let lastDrawn = {};

function found() {
  const words = folded(filter.words).split(/\s+/);
  return workshop.pack.tiles.filter((tile) => {
    const isInDeck = filter.deck === OWN ? isOwn(tile) : [null, tile.deck].includes(filter.deck);
    if (!isInDeck || !filter.words) return isInDeck;
    const english = tile.sides?.[0].lines.map((line) => line.english) ?? [];
    const text = folded([tile.id, tile.name, written(tile.fields), ...english].join(" "));
    return words.every((word) => text.includes(word));
  });
}

export const searchBox = () =>
  h(
    "label.search",
    icon("search"),
    h("input", {
      type: "search",
      "aria-label": "Search the tiles",
      placeholder: "Search tiles",
      value: filter.words,
      oninput: (event) => (filter.words = event.target.value),
    }),
  );

const chipLabel = (deck) => (deck === OWN ? "New or changed" : title(deck?.trim() ?? "all"));

/** For a page without the row of chips, so that no tile is hidden for a reason that cannot be seen. */
export const activeChip = () =>
  filter.deck !== null &&
  h(
    "button.chip",
    { "aria-pressed": true, title: "Show all tiles", onclick: () => (filter.deck = null) },
    chipLabel(filter.deck),
    icon("close"),
  );

function badge(tile) {
  const address = ["tiles", tile.id];
  const severities = problemsAt(address).map(({ severity }) => severity);
  const isUnsaved = workshop.pack.edits.some((each) => isWithin(each.address, address));
  const inherits = workshop.pack.values.extends?.length > 0;
  const word = severities[0] ?? (isUnsaved ? "unsaved" : inherits && isOwn(tile) && tile.origin);
  return word && h(`span.badge.${word}`, word);
}

/** The list is long, and typing in a form does not change it, so it is made only when it would differ. */
export function deckSections(current) {
  const state = [workshop.pack.revision, filter.words, filter.deck, current].join("\n");
  if (state !== lastDrawn.state) lastDrawn = { state, sections: [tileSections(current), removedSection()] };
  return lastDrawn.sections;
}

function removedSection() {
  const words = folded(filter.words);
  const tiles = removedFrom("tiles").filter(
    ({ id, name, deck }) => [null, REMOVED, deck].includes(filter.deck) && folded(`${id} ${name}`).includes(words),
  );
  const row = ({ id, name, deck }) =>
    h(
      "li",
      { key: id },
      h(".about", h("b", name), h("small", title(deck))),
      h("button", { "aria-label": `Restore ${name}`, onclick: () => post("/restore", { address: ["tiles", id] }) }, "Restore"),
    );
  return (
    tiles.length > 0 &&
    h("section.deck-section", { key: REMOVED }, h("h2", "Removed", h("small", tiles.length)), h("ul.removed", tiles.map(row)))
  );
}

function tileSections(current) {
  const link = (tile) =>
    h(
      "a.tile-link",
      { key: tile.id, href: tileLink(tile.id), "aria-current": tile.id === current ? "page" : null },
      picture(tile),
      h("span.name", { title: tile.name }, tile.name),
      badge(tile),
    );
  const byDeck = Map.groupBy(ownFirst(found()), (tile) => tile.deck);
  const decks = [...byDeck.keys()].sort((a, b) => deckRank(a) - deckRank(b));
  if (!decks.length) return !removedSection() && h("p.hint", "No tile matches.");
  return decks.map((deck) =>
    h(
      "section.deck-section",
      { key: deck },
      h("h2", title(deck ?? "not drawn yet"), h("small", byDeck.get(deck).length)),
      h(".row", byDeck.get(deck).map(link)),
    ),
  );
}

/** The decks that are named after seasons come first: that is where most design goes on. */
function deckRank(deck) {
  const { decks, seasons } = workshop.pack;
  return [null, ...seasons, ...decks].indexOf(deck);
}

function draw() {
  const chip = (deck) =>
    h(
      "button.chip",
      { "aria-pressed": filter.deck === deck, onclick: () => (filter.deck = deck) },
      chipLabel(deck),
    );
  const decks = workshop.pack.decks.toSorted((a, b) => deckRank(a) - deckRank(b));
  return [
    problemsBanner(),
    h(
      "main.gallery",
      h(
        "header",
        searchBox(),
        h(".chips", [null, ...decks, OWN, ...(removedFrom("tiles").length ? [REMOVED] : [])].map(chip)),
        h(
          "button.primary",
          { onclick: () => openNewTile({ deck: decks.find((deck) => deck === filter.deck) }) },
          icon("plus"),
          `New ${nounOfDeck(filter.deck)}`,
        ),
      ),
      h(".deck-list", { "data-arrows": true }, deckSections()),
    ),
  ];
}

const focusSearch = () => document.querySelector(".search input")?.focus();

export const galleryPage = {
  ...workshopPage,
  draw: onceReadable(draw),
  shortcuts: { ...workshopPage.shortcuts, "/": focusSearch },
};

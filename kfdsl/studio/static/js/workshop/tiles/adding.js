// The dialogs that add a tile, blank or a duplicate, and that give one another id.

import { askFor, LONGEST_NAME, titled } from "../forms/entries.js";
import { post, valueAt, workshop } from "../pack.js";
import { tileLink } from "../problems.js";

/** "tile", "card" or "attachment": what a deck holds. */
export const nounOfDeck = (deck) =>
  ({ cards: "card", attachments: "attachment" })[valueAt(["decks", deck, "holds"])] ?? "tile";

export function openNewTile({ like, deck } = {}) {
  const { decks, seasons } = workshop.pack;
  const value = like?.deck ?? deck ?? decks.find((each) => seasons.includes(each)) ?? decks[0];
  const noun = nounOfDeck(value);
  askFor({
    heading: like ? `Duplicate ${like.name}` : `A new ${noun}`,
    action: `Add the ${noun}`,
    name: like ? `New ${like.name}`.slice(0, LONGEST_NAME).trim() : "",
    questions: [{ key: "deck", label: "Deck", value, choices: titled(decks) }],
    async submit(answers) {
      const added = await post("/tiles", { ...answers, like: like?.id });
      if (added) location.hash = tileLink(added.result);
      return added;
    },
  });
}

export function openRenaming(tile) {
  askFor({
    heading: `Change the id of ${tile.name}`,
    action: "Change the id",
    name: tile.id,
    nameLabel: "Id",
    hint: "Moves and tests call it by its id. All that names it in this pack changes too.",
    async submit({ name }) {
      const renamed = await post("/rename", { tile: tile.id, name });
      if (renamed) location.replace(tileLink(renamed.result));
      return renamed;
    },
  });
}

// The dialog that adds a tile: a blank one, or a duplicate.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { title } from "../page/words.js";
import { post, workshop } from "./pack.js";
import { tileLink } from "./problems.js";

export function openNewTile({ like, deck } = {}) {
  const { decks, seasons } = workshop.pack;
  const form = {
    name: like ? `New ${like.name}` : "",
    deck: like?.deck ?? deck ?? decks.find((each) => seasons.includes(each)) ?? decks[0],
  };
  const bound = (name) => ({
    id: `new-${name}`,
    value: form[name],
    oninput: (event) => (form[name] = event.target.value),
  });
  let isSent = false;
  openDialog(() => ({
    title: like ? `Duplicate ${like.name}` : "A new tile",
    body: [
      h(
        ".field",
        h("label", { for: "new-name" }, "Name"),
        h("input", { ...bound("name"), required: true, maxlength: 60, autofocus: true, autocomplete: "off" }),
      ),
      h(
        ".field",
        h("label", { for: "new-deck" }, "Deck"),
        h(
          "select",
          bound("deck"),
          decks.map((each) => h("option", { value: each }, title(each))),
        ),
      ),
    ],
    actions: [cancelButton(), h("button.primary", { disabled: isSent }, "Add the tile")],
    async submit() {
      isSent = true;
      const answer = await post("/tiles", { ...form, like: like?.id });
      isSent = false;
      if (answer) location.hash = tileLink(answer.id);
    },
  }));
}

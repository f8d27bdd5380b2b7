// What the pack changes, in the game's terms, as `kfdsl diff` says it.

import { h } from "../../page/dom.js";
import { capital, listing } from "../../page/words.js";
import { following, tileCalled, valueAt, workshop } from "../pack.js";
import { picture } from "../pictures.js";
import { onceReadable, problemsBanner, tileLink } from "../problems.js";
import { workshopPage } from "../saving.js";

const answer = following();
let isSinceSave = false;

function row({ kind, id, change, heading, details }) {
  const tile = ["tile", "card", "attachment"].includes(kind) && tileCalled(id);
  return h(
    `li.is-${change}`,
    { key: heading },
    h(
      ".about",
      h("h2", tile ? h("a", { href: tileLink(id) }, heading) : heading),
      details.map((line) => h("p", capital(line))),
    ),
    tile && picture(tile),
  );
}

function list(sinceSave) {
  if (!workshop.pack.is_playable) return h("p.hint", "The changes wait for the pack to be mended.");
  const found = answer(`/changes?since_save=${sinceSave}`);
  if (!found) return h("p.hint", "Comparing…");
  if (!found.differences) return h("p.hint", "That is no whole game without errors, so it cannot be compared.");
  return found.differences.length ? h("ul", found.differences.map(row)) : h("p", "It is the same game.");
}

function draw() {
  const parents = valueAt(["extends"]) ?? [];
  const sinceSave = isSinceSave || !parents.length;
  const chip = (label, value) =>
    h(
      "button.chip",
      {
        "aria-pressed": sinceSave === value,
        onclick() {
          isSinceSave = value;
        },
      },
      label,
    );
  return [
    problemsBanner(),
    h(
      "main.changes",
      h(
        "section.card",
        h(
          "header",
          h("h1", "Changes"),
          parents.length > 0 && chip(`Against ${listing(parents)}`, false),
          chip("Since the last Save", true),
        ),
        list(sinceSave),
      ),
    ),
  ];
}

export const changesPage = { ...workshopPage, draw: onceReadable(draw) };

// What the pack changes, in the game's terms, as `kfdsl diff` says it, and as its rules sheet does.

import { h } from "../../page/dom.js";
import { capital, listing } from "../../page/words.js";
import { following, tileCalled, valueAt, workshop } from "../pack.js";
import { picture } from "../pictures.js";
import { problemsBanner, tileLink } from "../problems.js";
import { onceReadable } from "../readable.js";
import { workshopPage } from "../saving.js";

const answer = following();
const sheetAnswer = following();
let chosen = "parents"; // or "save", or "sheet"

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

const passage = ({ subject, text }) => h("p", subject && h("strong", `${subject}. `), text);
const section = ({ heading, passages }) => h("section.rules-sheet", h("h2", heading), passages.map(passage));

function content(view) {
  if (!workshop.pack.is_playable) return h("p.hint", "The changes wait for the pack to be mended.");
  const found = view === "sheet" ? sheetAnswer("/rules-sheet") : answer(`/changes?since_save=${view === "save"}`);
  if (!found) return h("p.hint", "Comparing…");
  if (found.sections) return found.sections.map(section);
  if (!found.differences) return h("p.hint", "That is no whole game without errors, so it cannot be compared.");
  return found.differences.length ? h("ul", found.differences.map(row)) : h("p", "It is the same game.");
}

function draw() {
  const parents = valueAt(["extends"]) ?? [];
  const view = parents.length ? chosen : "save";
  const chip = (label, value) =>
    h("button.chip", { "aria-pressed": view === value, onclick: () => (chosen = value) }, label);
  return [
    problemsBanner(),
    h(
      "main.changes",
      h(
        "section.card",
        h(
          "header",
          h("h1", "Changes"),
          parents.length > 0 && chip(`Against ${listing(parents)}`, "parents"),
          chip("Since the last Save", "save"),
          parents.length > 0 && chip("Rules sheet", "sheet"),
        ),
        content(view),
      ),
    ),
  ];
}

export const changesPage = { ...workshopPage, draw: onceReadable(draw) };

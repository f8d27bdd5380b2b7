// One tile: its form on one side, and on the other its pictures and its English, which follow the typing.

import { afterRedraw, h } from "../../page/dom.js";
import { english } from "../../page/english.js";
import { icon } from "../../page/icons.js";
import { startGame } from "../../table/lobby.js";
import { inheritedValue } from "../forms/fields.js";
import { tileCalled, workshop } from "../pack.js";
import { picture } from "../pictures.js";
import { openProblems, problem, problemsAt, tileLink } from "../problems.js";
import { onceReadable } from "../readable.js";
import { workshopPage } from "../saving.js";
import { nounOfDeck } from "./adding.js";
import { editableFace } from "./edges.js";
import { activeChip, deckSections, searchBox } from "./gallery.js";
import { measure, measurePanel, recallMeasure } from "./measure.js";
import { hasField, tileForm } from "./tile_form.js";

let id;

function enter(item) {
  id = item;
  workshop.renamed = null;
  recallMeasure();
  afterRedraw(() => document.querySelector(".tile-link[aria-current]")?.scrollIntoView({ block: "nearest" }));
}

function preview(checked) {
  const { is_playable, is_drawn_in_part } = workshop.pack;
  const typed = workshop.preview?.tile === checked.id ? workshop.preview : null;
  const tile = { ...checked, ...typed?.card };
  const isInTheWay = (each) => each.severity === "error" && !(typed?.card && each.fix?.certain);
  const isStale = (typed?.diagnostics ?? workshop.pack.diagnostics).some(isInTheWay);
  const hasEdges = nounOfDeck(tile.deck) === "tile";
  const caveat = is_drawn_in_part
    ? "This is drawn without the lines that have errors."
    : "This is the last version without an error.";
  const at = ["tiles", tile.id];
  return h(
    "aside.preview",
    { "aria-label": "Preview", class: { stale: isStale } },
    h(
      ".faces",
      hasEdges ? editableFace(tile) : h(".editable-face", picture(tile)),
      tile.sides?.length > 1 && h("figure", picture(tile, true), h("figcaption", "Upgraded")),
    ),
    isStale
      ? h("button.hint", { onclick: openProblems }, caveat)
      : hasEdges && h("p.hint", "Click an edge for a road, again for water."),
    tile.sides && h(".in-english", english(tile)),
    h(
      ".remarks",
      problemsAt(at)
        .filter((each) => !hasField(each.address))
        .map((each) => problem(each)),
      ["roads", "water"].map((way) => inheritedValue([...at, way], { label: `Inherited ${way}` })),
    ),
    h(
      ".trials",
      h(
        "button.primary",
        {
          disabled: !is_playable || !tile.can_be_offered,
          title: "Start a game with this tile on offer",
          onclick: () => startGame([tile.id]),
        },
        icon("play"),
        "Play with it",
      ),
      h(
        "button",
        {
          disabled: !is_playable,
          title: "Let bots measure whether this is fair",
          onclick: () => measure(tile.id),
        },
        icon("chart"),
        "Measure",
      ),
      h("a.button", { href: "#/tests" }, icon("tick"), "Run tests"),
    ),
    measurePanel(checked.id),
  );
}

function draw() {
  // Undo, Redo or another editor may give the tile another id.
  if (workshop.renamed?.[0] === id) {
    id = workshop.renamed[1];
    history.replaceState(null, "", tileLink(id));
  }
  const tile = tileCalled(id);
  const missing = h(
    ".empty",
    h("h1", "There is no such tile"),
    h("p", "It may have been removed or renamed."),
  );
  return h(
    "main.editor",
    h("nav.deck-list", { "aria-label": "Tiles", "data-arrows": true }, searchBox(), activeChip(), deckSections(id)),
    tile ? [tileForm(tile), preview(tile)] : missing,
  );
}

export const editorPage = { ...workshopPage, enter, draw: onceReadable(draw) };

// One tile: its fields on one side, and on the other its pictures and its English, which follow the typing.

import { confirmThen } from "../page/dialog.js";
import { afterRedraw, h } from "../page/dom.js";
import { english } from "../page/english.js";
import { icon, iconButton } from "../page/icons.js";
import { title } from "../page/words.js";
import { startGame } from "../table/lobby.js";
import { openNewTile } from "./adding.js";
import { measure } from "./balance.js";
import { editableFace } from "./edges.js";
import {
  choiceField,
  COMMAS,
  conflictsAt,
  LINES,
  noteField,
  sentenceField,
  textField,
  wasTypedIn,
} from "./fields.js";
import { activeChip, deckSections, searchBox } from "./gallery.js";
import { edit, tileCalled, valueAt, workshop } from "./pack.js";
import { picture } from "./pictures.js";
import { onceReadable, openProblems, problem, problemsAt } from "./problems.js";
import { workshopPage } from "./saving.js";

const EXTRAS = ["tags", "copies", "players", "art", "allow", "note", "rules"];
const IN_THE_FORM = ["name", "deck", "use", "score", "ability", "cost", "cargo", ...EXTRAS];

let id;

function enter(item) {
  id = item;
  afterRedraw(() => document.querySelector(".tile-link[aria-current]")?.scrollIntoView({ block: "nearest" }));
}

function side(at, hints) {
  return [
    sentenceField([...at, "use"], "Use", "use", { placeholder: hints.use }),
    sentenceField([...at, "score"], "Score", "score", { shape: LINES, placeholder: hints.score }),
    sentenceField([...at, "ability"], "Ability", "ability", { shape: LINES, placeholder: hints.ability }),
  ];
}

function upgradedSide(at) {
  const isThere = valueAt(at) !== null;
  const same = "The same as the front";
  const toggle = h("input", {
    type: "checkbox",
    checked: isThere,
    // The server fills in the side: as it last was, or else blank.
    onchange: () => edit(at, isThere ? null : {}),
  });
  return h(
    "fieldset.part",
    h("legend", h("label", toggle, "Upgraded side")),
    isThere && [
      sentenceField([...at, "cost"], "Cost", "cost", { placeholder: "Goods, or none" }),
      side(at, { use: same, score: same, ability: same }),
    ],
  );
}

function cargo(at, tile) {
  const { boat_deck, seasons } = workshop.pack;
  const load = (season) =>
    sentenceField([...at, season], title(season), "cargo", { placeholder: "No cargo" });
  return (
    (tile.deck === boat_deck || tile.fields.cargo) &&
    h("fieldset.part.cargo", h("legend", "Cargo"), seasons.map(load))
  );
}

function extras(at, tile) {
  // An emptied box stays, since a new value is usually typed into it next.
  const emptied = workshop.pack.rules
    .map((rule) => rule.id)
    .filter((rule) => wasTypedIn([...at, "rules", rule]));
  const ownRules = [...new Set([...Object.keys(tile.fields.rules ?? {}), ...emptied])].sort();
  const hasProblem = EXTRAS.some((key) => problemsAt([...at, key]).length);
  const addRule = ({ target }) =>
    edit(
      [...at, "rules", target.value],
      workshop.pack.rules.find((rule) => rule.id === target.value).default,
    );
  const otherRules = workshop.pack.rules.filter((rule) => !ownRules.includes(rule.id));
  return h(
    "details.part",
    { drawn: (element) => (element.open ||= hasProblem) },
    h("summary", "Tags, copies, rules and notes"),
    textField([...at, "tags"], "Tags", { shape: COMMAS, placeholder: "Words, with commas between" }),
    textField([...at, "copies"], "Copies", { placeholder: "1" }),
    textField([...at, "players"], "Players", {
      shape: COMMAS,
      placeholder: workshop.pack.player_counts.join(", "),
    }),
    textField([...at, "art"], "Art", { placeholder: "A picture in the pack's folder" }),
    textField([...at, "allow"], "Allow", {
      shape: COMMAS,
      placeholder: "Codes of warnings that do not apply",
    }),
    noteField([...at, "note"], "Note"),
    ownRules.map((rule) => sentenceField([...at, "rules", rule], rule, rule)),
    h(
      ".field",
      h("label", { for: "add-rule" }, "Rules"),
      h(
        "select",
        { id: "add-rule", value: "", onchange: addRule },
        h("option", { value: "" }, "Add a rule for this tile…"),
        otherRules.map((rule) => h("option", { value: rule.id }, `${rule.id}: ${rule.meaning}`)),
      ),
    ),
  );
}

function form(tile) {
  const at = ["tiles", tile.id];
  const otherFace = tileCalled(tile.other_face);
  const [question, outcome] = otherFace
    ? [
        `Remove ${tile.name} and ${otherFace.name}?`,
        "They are the two faces of one tile, so both leave the pack when you save.",
      ]
    : [`Remove ${tile.name}?`, "It leaves the pack when you save."];
  const remove = () =>
    confirmThen(question, outcome, "Remove", async () => {
      await edit(at, null);
      location.hash = "#/tiles";
    });
  return h(
    "section.tile-form",
    { key: tile.id },
    h(
      "header",
      h("h1", tile.name, h("code", tile.id)),
      h("button", { type: "button", onclick: () => openNewTile({ like: tile }) }, icon("copy"), "Duplicate"),
      iconButton("trash", "Remove the tile", remove),
    ),
    h(
      ".pair",
      textField([...at, "name"], "Name", { placeholder: title(tile.id) }),
      choiceField(
        [...at, "deck"],
        "Deck",
        workshop.pack.decks.map((deck) => [deck, title(deck)]),
      ),
    ),
    h(
      "fieldset.part",
      h("legend", "Front"),
      side(at, {
        use: "What workers do here",
        score: "Points at the end, a line for each",
        ability: "What its owner always has",
      }),
    ),
    upgradedSide([...at, "upgraded"]),
    cargo([...at, "cargo"], tile),
    extras(at, tile),
  );
}

function preview(tile) {
  const { is_playable, is_drawn_in_part } = workshop.pack;
  const caveat = is_drawn_in_part
    ? "This is drawn without the lines that have errors."
    : "This is the last version without an error.";
  const at = ["tiles", tile.id];
  const hasField = ({ address }) => IN_THE_FORM.includes(address[address[2] === "upgraded" ? 3 : 2]);
  const cannot = !is_playable || !tile.can_be_offered;
  return h(
    "aside.preview",
    { "aria-label": "Preview", class: { stale: !is_playable } },
    h(
      ".faces",
      editableFace(tile),
      tile.sides?.length > 1 && h("figure", picture(tile, true), h("figcaption", "Upgraded")),
    ),
    is_playable
      ? h("p.hint", "Click an edge for a road, again for water.")
      : h("button.hint", { onclick: openProblems }, caveat),
    tile.sides && h(".in-english", english(tile)),
    h(
      ".remarks",
      problemsAt(at)
        .filter((each) => !hasField(each))
        .map((each) => problem(each)),
      ["roads", "water"].map((way) => conflictsAt([...at, way])),
    ),
    h(
      ".trials",
      h(
        "button.primary",
        {
          disabled: cannot,
          title: "Start a game with this tile on offer",
          onclick: () => startGame([tile.id]),
        },
        icon("play"),
        "Play with it",
      ),
      h(
        "button",
        {
          disabled: cannot,
          title: "Let bots measure what this tile is worth",
          onclick: () => measure(tile.id),
        },
        icon("chart"),
        "Measure",
      ),
      h("a.button", { href: "#/tests" }, icon("tick"), "Run tests"),
    ),
  );
}

function draw() {
  const tile = tileCalled(id);
  const missing = h(
    ".empty",
    h("h1", "There is no such tile"),
    h("p", "It may have been removed or renamed."),
  );
  return h(
    "main.editor",
    h("nav.deck-list", { "aria-label": "Tiles", "data-arrows": true }, searchBox(), activeChip(), deckSections(id)),
    tile ? [form(tile), preview(tile)] : missing,
  );
}

export const editorPage = { ...workshopPage, enter, draw: onceReadable(draw) };

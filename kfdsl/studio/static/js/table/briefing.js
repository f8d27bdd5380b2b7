// @ts-check
// What a player may want to read: what is being tested, the rules, every tile and the controls.
// It is a page before the table for someone who comes by a link, and a dialog at any time.

import { openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { english } from "../page/english.js";
import { recall, remember } from "../page/remembered.js";
import { title } from "../page/words.js";
import { game as untypedGame } from "./game.js";
import { controls } from "./help.js";
import { tileName, tilePicture } from "./pictures.js";

/** @import { PackView, SectionView, TableView } from "./protocol.js" */

const game = /** @type {{pack: PackView, view: TableView}} */ (/** @type {unknown} */ (untypedGame));

const PARTS = { "This test": tested, Rules: rules, Tiles: lookUp, Controls: controls };

/** @type {keyof typeof PARTS} */
let part = "This test";
let sought = "";
let isWanted = false;

const hasTest = () => game.view.featured.length > 0 || game.pack.sheet.length > 0;

/** The same player is briefed again when the pack or its featured tiles have changed. */
const subject = () => [game.pack.address, game.view.viewer, ...game.view.featured].join(" ");

export const briefFirst = () => (isWanted = true);

export const isBriefing = () => isWanted && hasTest() && !game.view.over && !recall("briefed", []).includes(subject());

/** @param {() => void} onDone */
export function briefingPage(onDone) {
  function sitDown() {
    remember("briefed", [subject(), ...recall("briefed", [])].slice(0, 20));
    isWanted = false;
    onDone();
  }
  return h(
    "main.briefing",
    h("header", h("h1", game.pack.name), tabs()),
    h(".reading", { key: part, tabindex: 0 }, PARTS[part]()),
    h(
      "footer",
      h("p.hint", game.view.decision && h("b", "It is your turn. "), "At the table, ? brings all this back."),
      h("button.primary", { onclick: sitDown }, "Go to the table"),
    ),
  );
}

/** @param {keyof typeof PARTS} first */
export function openBriefing(first = part) {
  [part, sought] = [first === "This test" && !hasTest() ? "Rules" : first, ""];
  openDialog(() => ({
    title: game.pack.name,
    kind: "briefing",
    body: [tabs(), h(".reading", { key: part, tabindex: 0 }, PARTS[part]())],
  }));
}

function tabs() {
  const names = /** @type {Array<keyof typeof PARTS>} */ (Object.keys(PARTS)).slice(hasTest() ? 0 : 1);
  return h(
    ".parts",
    names.map((name) =>
      h("button.option", { type: "button", "aria-pressed": name === part, onclick: () => (part = name) }, name),
    ),
  );
}

/** @param {SectionView} section */
const passages = (section) =>
  section.passages.map(({ subject, text }) => h("p", subject && h("b", `${subject}. `), text));

/** @param {SectionView} section */
const headed = (section) => section.passages.length > 0 && [h("h2", section.heading), passages(section)];

function tested() {
  const { featured } = game.view;
  const [opening, ...sheet] = game.pack.sheet;
  const pictured = featured.map(tileName);
  /** @param {SectionView} section */
  const unpictured = ({ heading, passages }) => ({
    heading,
    passages: passages.filter(({ subject }) => !heading.startsWith("New ") || !pictured.includes(subject)),
  });
  return [
    game.pack.note && h("p", { dir: "auto" }, h("i", game.pack.note)),
    opening && h("p", opening.passages[0].text),
    h("p.hint", "New to the game? Start with Rules, above."),
    featured.length > 0 && [
      h("h2", "Being tested"),
      h("p", "These are marked with a star. At the end you are asked how they felt."),
      tileList(featured),
    ],
    sheet.map(unpictured).map(headed),
  ];
}

function rules() {
  const { primer } = game.pack;
  const last = primer[primer.length - 1];
  return [primer.slice(0, -1).map(headed), h("details", h("summary", last.heading), passages(last))];
}

function lookUp() {
  const { tiles } = game.pack;
  /** @param {string} id */
  const wording = (id) => [tiles[id].name, tiles[id].deck, ...tiles[id].sides[0].lines.map((line) => line.english)];
  const found = [...Map.groupBy(Object.keys(tiles), (id) => wording(id).join(" "))]
    .filter(([words]) => words.toLowerCase().includes(sought.trim().toLowerCase()))
    .map(([, copies]) => copies[0]);
  /** @param {{target: HTMLInputElement}} event */
  const oninput = (event) => (sought = event.target.value);
  return [
    h("input", { type: "search", "aria-label": "Find a tile", placeholder: "Find a tile", value: sought, oninput }),
    !found.length && h("p", { role: "status" }, "No tile has these words."),
    [...Map.groupBy(found, (id) => tiles[id].deck)].map(([deck, ids]) => [h("h2", title(deck)), tileList(ids)]),
  ];
}

/** @param {string[]} ids */
function tileList(ids) {
  /** @param {string} id */
  const entry = (id) =>
    h(
      "li",
      { key: id },
      tilePicture(id, { upgraded: false, loading: "lazy" }),
      h("div", h("h3", tileName(id), " ", h("small", title(game.pack.tiles[id].deck))), english(game.pack.tiles[id])),
    );
  return h("ul.tile-list", ids.map(entry));
}

// The fields of a tile, a card or an attachment. A key that has no place of its own here comes at the end.

import { confirmThen } from "../../page/dialog.js";
import { h } from "../../page/dom.js";
import { icon, iconButton } from "../../page/icons.js";
import { tell } from "../../page/notices.js";
import { counted, listing, title } from "../../page/words.js";
import { nounOfDeck, openNewTile, openRenaming } from "./adding.js";
import { artField } from "./art.js";
import { askFor, titled } from "../forms/entries.js";
import {
  choiceField,
  COMMAS,
  inheritedValue,
  LINES,
  namesTypedIn,
  noteField,
  schemaField,
  sentenceField,
  textField,
} from "../forms/fields.js";
import { edit, inheritedAt, namesAt, post, settled, tileCalled, valueAt, workshop } from "../pack.js";
import { problemsAt } from "../problems.js";

const ON_A_SIDE = ["use", "score", "ability", "cost", "fits", "text", "numbers"];
const AT_THE_TOP = ["name", "deck", "roads", "water", "upgraded", "cargo", "art", ...ON_A_SIDE];
const ONLY_OF_TILES = ["other_face", "rules", "order"];

const extraKeys = () => Object.keys(workshop.forms.Tile).filter((key) => !AT_THE_TOP.includes(key));

/** Whether the form shows the problems at an address beside a field. */
export function hasField([, id, key, inner]) {
  if (key === "upgraded") return Object.hasOwn(workshop.forms.Upgraded, inner);
  const isAMap = workshop.forms.Tile[key]?.shape === "map";
  const isShown = isAMap ? namesAt(["tiles", id, key]).includes(inner) : Object.hasOwn(workshop.forms.Tile, key);
  return isShown && !["roads", "water"].includes(key);
}

/** The names in a map that get a box. An emptied one stays, since a new value is usually typed into it next. */
function namesIn(address) {
  const inherited = Object.keys(inheritedAt(address) ?? {});
  return [...new Set([...namesAt(address), ...namesTypedIn(address), ...inherited])].sort();
}

function ownRules(address) {
  const names = namesIn(address);
  const others = workshop.pack.rules.filter(({ id }) => !names.includes(id));
  function add({ target }) {
    const rule = others.find(({ id }) => id === target.value);
    edit([...address, rule.id], rule.is_unlimited ? "1" : rule.default);
    settled();
  }
  return [
    names.map((id) => sentenceField([...address, id], id, id)),
    others.length > 0 &&
      h(
        ".field",
        h("label", { for: "add-rule" }, "Rules"),
        h(
          "select",
          { id: "add-rule", value: "", onchange: add },
          h("option", { value: "" }, "Add a rule for this tile…"),
          others.map(({ id, meaning }) => h("option", { value: id }, `${id}: ${meaning}`)),
        ),
      ),
  ];
}

function ownNumbers(address) {
  async function submit({ name, value }) {
    edit([...address, name.trim().toLowerCase().replace(/\s+/g, "_")], value.trim());
    await settled();
    return true;
  }
  const known = workshop.pack.numbers;
  const ask = () =>
    askFor({
      heading: "A number on this side",
      action: "Add the number",
      questions: [{ key: "value", label: "Value", value: "1" }],
      hint: `Sentences can add it up over a village.${known.length ? ` The pack has ${listing(known)}.` : ""}`,
      submit,
    });
  return [
    namesIn(address).map((id) => textField([...address, id], title(id))),
    h("button.quiet.more", { type: "button", onclick: ask }, icon("plus"), "Add a named number"),
  ];
}

/** `hints` has a placeholder for each key that belongs here. One that does not is shown if it has a value. */
function side(at, form, hints) {
  const shows = (key) => Object.hasOwn(form, key) && (key in hints || valueAt([...at, key]) !== null);
  const sentence = (key, shape) =>
    shows(key) && sentenceField([...at, key], title(key), key, { shape, placeholder: hints[key] });
  return [
    sentence("cost"),
    sentence("fits"),
    sentence("use"),
    sentence("score", LINES),
    sentence("ability", LINES),
    shows("text") && noteField([...at, "text"], "Text", hints.text),
    Object.hasOwn(form, "numbers") && ownNumbers([...at, "numbers"]),
  ];
}

function front(at, noun) {
  const hints = {
    score: "Points at the end, a line for each",
    ability: "What its owner always has",
    text: "Your own words, in place of the signs",
    ...(noun === "tile" && { use: "What workers do here" }),
    ...(noun === "attachment" && { cost: "Its price, if it can be bought", fits: "The tiles that it may go on" }),
  };
  const legend = noun === "tile" ? "Front" : title(noun);
  return h("fieldset.part", h("legend", legend), side(at, workshop.forms.Tile, hints));
}

function upgradedSide(at) {
  const isThere = valueAt(at) !== null;
  const same = "The same as the front";
  const toggle = h("input", {
    type: "checkbox",
    checked: isThere,
    onchange() {
      edit(at, isThere ? null : {}); // the server fills in the side: as it last was, or else blank
      settled();
    },
  });
  const hints = { cost: "Goods, or none", use: same, score: same, ability: same, text: "Your own words, in place of the signs" };
  return h(
    "fieldset.part",
    h("legend", h("label", toggle, "Upgraded side")),
    isThere !== Boolean(inheritedAt(at)) && inheritedValue(at),
    isThere && side(at, workshop.forms.Upgraded, hints),
  );
}

function cargo(at, tile) {
  const { boat_deck, seasons } = workshop.pack;
  const load = (season) => sentenceField([...at, season], title(season), "cargo", { placeholder: "No cargo" });
  const loaded = [...new Set([...seasons, ...namesAt(at)])];
  return (
    (tile.deck === boat_deck || tile.fields.cargo) &&
    h("fieldset.part.cargo", h("legend", "Cargo"), loaded.map(load))
  );
}

function extra(tile, key) {
  const address = ["tiles", tile.id, key];
  const list = (placeholder) => textField(address, title(key), { shape: COMMAS, placeholder });
  switch (key) {
    case "tags":
      return list("Words, with commas between");
    case "players":
      return list(workshop.pack.player_counts.join(", "));
    case "allow":
      return list("Codes of warnings that do not apply");
    case "copies":
      return textField(address, "Copies", { placeholder: "1" });
    case "note":
      return noteField(address, "Note");
    case "rules":
      return ownRules(address);
    case "other_face":
    case "instead_of": {
      const fellows = workshop.pack.tiles.filter((each) => each.deck === tile.deck && each !== tile);
      const choices = [["", "None"], ...fellows.map(({ id, name }) => [id, name])];
      return choiceField(address, title(key), choices, { unset: "" });
    }
    default:
      return schemaField(address, workshop.forms.Tile[key]);
  }
}

function extras(tile, noun) {
  const keys = extraKeys().filter((key) => noun === "tile" || !ONLY_OF_TILES.includes(key) || key in tile.fields);
  const needsALook = (key) => {
    const inherited = tile.inherited && JSON.stringify(tile.inherited[key]);
    const isChanged = tile.inherited && inherited !== JSON.stringify(tile.fields[key]);
    return isChanged || problemsAt(["tiles", tile.id, key]).length > 0;
  };
  const mustOpen = keys.some(needsALook);
  return h(
    "details.part",
    { drawn: (element) => mustOpen && element.setAttribute("open", "") },
    h("summary", "Tags, copies, notes and more"),
    keys.map((key) => extra(tile, key)),
  );
}

function askToRemove(tile) {
  const otherFace = tileCalled(tile.other_face);
  const [question, outcome] = otherFace
    ? [`Remove ${tile.name} and ${otherFace.name}?`, "They are the two faces of one tile, so both go."]
    : [`Remove ${tile.name}?`, "It leaves the pack, with any test that names it."];
  confirmThen(question, `${outcome} You can restore it under Removed.`, "Remove", async () => {
    const removed = await post("/remove", { address: ["tiles", tile.id] });
    if (!removed) return;
    const tests = removed.result.map((name) => `“${name}”`);
    const news = () => tell(`${counted(tests.length, "test")} went with it, and will come back with it: ${listing(tests)}`);
    if (tests.length) addEventListener("hashchange", news, { once: true });
    location.hash = "#/tiles";
  });
}

export function tileForm(tile) {
  const at = ["tiles", tile.id];
  const noun = nounOfDeck(valueAt([...at, "deck"]));
  const id = h("code", tile.id);
  return h(
    "section.tile-form",
    { key: tile.id },
    h(
      "header",
      h("h1", tile.name),
      tile.origin === "new"
        ? h("button.quiet.id", { "aria-label": "Change the id", onclick: () => openRenaming(tile) }, id, icon("pencil"))
        : h("span.id", { title: "The id is that of the pack that you extend" }, id),
      h("button", { type: "button", onclick: () => openNewTile({ like: tile }) }, icon("copy"), "Duplicate"),
      iconButton("trash", `Remove the ${noun}`, () => askToRemove(tile)),
    ),
    h(
      ".pair",
      textField([...at, "name"], "Name", { placeholder: title(tile.id) }),
      choiceField([...at, "deck"], "Deck", titled(workshop.pack.decks)),
    ),
    front(at, noun),
    (noun === "tile" || tile.fields.upgraded) && upgradedSide([...at, "upgraded"]),
    cargo([...at, "cargo"], tile),
    h(".part.with-button", artField(tile)),
    extras(tile, noun),
  );
}

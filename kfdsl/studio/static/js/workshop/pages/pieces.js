// Pieces, their families and the decks: a list of them all, and the form of one.

import { h } from "../../page/dom.js";
import { withKey } from "../../page/studio_key.js";
import { title } from "../../page/words.js";
import { addButton, removeButton, restoreButtons, titled } from "../forms/entries.js";
import { boxProps, choiceField, field, idOf, remarks, schemaField, typingStep } from "../forms/fields.js";
import { edit, namesAt, valueAt, workshop } from "../pack.js";
import { entryLink, problemsAt } from "../problems.js";
import { onceReadable } from "../readable.js";
import { workshopPage } from "../saving.js";

const FORMS = { pieces: "Piece", families: "Family", decks: "Deck" };
const LOOK = ["colour", "icon"];
const NO_COLOUR = "#b9a77f";
const USUAL_COUNT = "24";

const canvas = document.createElement("canvas").getContext("2d");
let shown; // the address of the piece, family or deck in the form

function asHex(colour) {
  canvas.fillStyle = NO_COLOUR;
  canvas.fillStyle = colour ?? NO_COLOUR;
  return canvas.fillStyle.startsWith("#") ? canvas.fillStyle : NO_COLOUR;
}

const image = (kind, query) =>
  h("img", { src: withKey(`api/pack/${kind}.svg?${new URLSearchParams(query)}`), alt: "" });

function picture([section, id]) {
  const { drawn, look } = workshop.pack;
  const [kind, ids] = section === "decks" ? ["deck", drawn?.decks] : ["piece", drawn?.pieces];
  return ids?.includes(id) ? image(kind, { id, look }) : h("span.no-picture", "?");
}

function link(address) {
  const [severity] = problemsAt(address).map((each) => each.severity);
  const count = valueAt([...address, "count"]);
  return h(
    "a.entry-link",
    { key: address.join(), href: entryLink(address), "aria-current": address.join() === shown.join() && "page" },
    picture(address),
    h("span", title(address[1])),
    count !== null && h("small", count),
    severity && h(`span.badge.${severity}`, severity),
  );
}

function list() {
  const families = namesAt(["families"]);
  const group = (section, noun, form) =>
    h(
      "section",
      h(
        "header",
        h("h2", title(section)),
        addButton(section, noun, { ...form, afterwards: (id) => location.assign(entryLink([section, id])) }),
      ),
      h(".row", namesAt([section]).map((id) => link([section, id]))),
      restoreButtons(section),
    );
  const holds = workshop.forms.Deck.holds?.choices;
  return h(
    "nav.entry-list",
    { "aria-label": "Pieces, families and decks", "data-arrows": true },
    group("pieces", "piece", {
      questions: [
        { key: "family", label: "Family", value: families.at(-1) ?? "", choices: [...titled(families), ["", "None"]] },
        { key: "count", label: "Count", value: USUAL_COUNT },
      ],
      value: ({ family, count }) => ({ family: family || null, count }),
    }),
    group("families", "family", { value: () => ({}) }),
    group("decks", "deck", {
      questions: holds ? [{ key: "holds", label: "Holds", value: "tiles", choices: titled(holds) }] : [],
      value: (answers) => ({ holds: answers.holds === "tiles" ? null : answers.holds }),
    }),
  );
}

function colourField(address) {
  return field(address, "Colour", [
    h("input", boxProps(address, { placeholder: "A name such as teal, or pick one" })),
    h("input.swatch", {
      type: "color",
      "aria-label": "Pick a colour",
      value: asHex(valueAt(address)),
      oninput: ({ target }) => edit(address, target.value, typingStep(target)),
    }),
  ]);
}

function iconField(address, colour) {
  const chosen = valueAt(address);
  const choice = (name) =>
    h(
      "label",
      { key: name, title: title(name ?? "let the studio choose"), class: { chosen: name === chosen } },
      h("input", {
        type: "radio",
        name: "icon",
        "aria-label": name ?? "automatic",
        checked: name === chosen,
        onchange: () => edit(address, name),
      }),
      name ? image("icon", { id: name, colour }) : h("small", "Auto"),
    );
  const choices = [null, ...workshop.icons].map(choice);
  return field(address, "Icon", h(".icon-choices", { id: idOf(address), role: "radiogroup" }, choices));
}

function form(at) {
  if (valueAt(at) === null) return h(".empty", h("p.hint", "Choose a piece, a family or a deck."));
  const keys = workshop.forms[FORMS[at[0]]];
  const row = (key) =>
    key === "family"
      ? choiceField([...at, key], "Family", [...titled(namesAt(["families"])), ["", "None"]], { unset: "" })
      : schemaField([...at, key], keys[key]);
  const plainKeys = Object.keys(keys).filter((key) => !LOOK.includes(key));
  return h(
    "section.tile-form.entry-form",
    { key: at.join() },
    h("header", picture(at), h("h1", title(at[1])), h("span.id", FORMS[at[0]]), removeButton(at)),
    remarks(at, { isShown: ({ address }) => address.length === at.length, canReset: false }),
    plainKeys.map(row),
    h(".with-button", colourField([...at, "colour"])),
    iconField([...at, "icon"], asHex(valueAt([...at, "colour"]))),
  );
}

function enter(item) {
  const [section, id] = item?.split(/\.(.*)/) ?? [];
  shown = Object.hasOwn(FORMS, section) ? [section, id] : null;
}

function draw() {
  shown ??= ["pieces", namesAt(["pieces"])[0]];
  return h("main.piece-editor", list(), form(shown));
}

export const piecesPage = { ...workshopPage, enter, draw: onceReadable(draw) };

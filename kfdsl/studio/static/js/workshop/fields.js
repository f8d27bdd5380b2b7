// The fields of the workshop's forms. Each edits the value at one address of the pack, as it is typed.

import { h } from "../page/dom.js";
import { completion } from "./completion.js";
import { edit, keyOf, valueAt, workshop } from "./pack.js";
import { problem, problemsAt } from "./problems.js";
import { conflict, written } from "./saving.js";

// How text in a box becomes a value, and back.
const parts = (text, separator) =>
  text
    .split(separator)
    .map((part) => part.trim())
    .filter(Boolean);
const oneLine = (value) => written(value).replace(/\s+/g, " ");
const ONE = { read: (text) => oneLine(text).trim() || null, write: oneLine };
const AS_TYPED = { read: (text) => text.replace(/[ \t]+$/gm, "").trim() || null, write: written };
export const LINES = {
  read: (text) => (parts(text, "\n").length > 1 ? parts(text, "\n") : ONE.read(text)),
  write: (value) => [value].flat().map(oneLine).join("\n"),
};
export const COMMAS = { read: (text) => (parts(text, ",").length ? parts(text, ",") : null), write: written };

const LETTERS_IN_A_ROW = 55; // for browsers that cannot fit a box to its text
const typed = new Map(); // a box keeps its own spacing for as long as it means the pack's value

export const wasTypedIn = (address) => typed.has(keyOf(address));

/** `usual` is the value that an empty box stands for. */
function textAt(address, { read, write }, usual = null) {
  const [value, text] = [valueAt(address), typed.get(keyOf(address))];
  if (text !== undefined && JSON.stringify(read(text) ?? usual) === JSON.stringify(value)) return text;
  return value === null ? "" : write(value);
}

const idOf = (address) => encodeURIComponent(address.join("/"));

export const conflictsAt = (address) =>
  workshop.pack.edits
    .filter((each) => each.is_in_conflict && keyOf(each.address) === keyOf(address))
    .map(conflict);

function field(address, label, control) {
  const isEdited = workshop.pack.edits.some((each) => keyOf(each.address) === keyOf(address));
  return h(
    ".field",
    { key: keyOf(address), class: { edited: isEdited } },
    h("label", { for: idOf(address) }, label),
    h(".control", control),
    h(
      ".remarks",
      { "aria-live": "polite" },
      conflictsAt(address),
      problemsAt(address).map((each) => problem(each)),
    ),
  );
}

function boxProps(address, { shape = ONE, placeholder, usual } = {}) {
  return {
    id: idOf(address),
    value: textAt(address, shape, usual),
    placeholder,
    spellcheck: "false",
    autocomplete: "off",
    "aria-invalid": problemsAt(address).some(({ severity }) => severity === "error"),
    oninput({ target }) {
      typed.set(keyOf(address), target.value);
      edit(address, shape.read(target.value));
    },
  };
}

const rowsFor = (text) =>
  text.split("\n").reduce((sum, line) => sum + 1 + Math.floor(line.length / LETTERS_IN_A_ROW), 0);

export const textField = (address, label, options) =>
  field(address, label, h("input", boxProps(address, options)));

export function noteField(address, label) {
  const props = boxProps(address, { shape: AS_TYPED });
  return field(address, label, h("textarea", { ...props, rows: rowsFor(props.value) }));
}

/** `kind` is the kind of sentence, such as "use", or a rule's id. */
export function sentenceField(address, label, kind, { shape = AS_TYPED, ...options } = {}) {
  const props = boxProps(address, { shape, ...options });
  const [completing, list] = completion(props.id, kind, address[0] === "tiles", props.oninput);
  const onbeforeinput = (event) =>
    shape !== LINES && event.inputType === "insertLineBreak" && event.preventDefault();
  return field(address, label, [
    h("textarea.sentence", { ...props, ...completing, rows: rowsFor(props.value), onbeforeinput }),
    list,
  ]);
}

/**
 * Choices are pairs of value and label. A value that is none of them is shown as it is written.
 * `unset` is the choice that holds where there is no value, and `usual` the one that need not be written.
 */
export function choiceField(address, label, choices, { unset = null, usual = unset } = {}) {
  const value = valueAt(address) === null ? unset : written(valueAt(address));
  const all = choices.some(([choice]) => choice === value)
    ? choices
    : [[value ?? "", value ?? ""], ...choices];
  const onchange = ({ target }) => edit(address, target.value === usual ? null : target.value || null);
  const options = all.map(([choice, words]) => h("option", { value: choice }, words));
  return field(address, label, h("select", { id: idOf(address), value: value ?? "", onchange }, options));
}

// The fields of the workshop's forms. Each edits the value at one address of the pack, as it is typed.

import { h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";
import { tell } from "../../page/notices.js";
import { title } from "../../page/words.js";
import { edit, inheritedAt, isSame, keyOf, newStep, post, settled, valueAt, workshop } from "../pack.js";
import { isUnderstood, problem, problemsAt } from "../problems.js";
import { written } from "../unsaved.js";
import { completion, inSentence } from "./completion.js";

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

const LONG_PAUSE_MS = 3000;
const LETTERS_IN_A_ROW = 55; // for browsers that cannot fit a box to its text
const typed = new Map(); // a box keeps its own spacing for as long as it means the pack's value

let typing = {};

/** All that goes into one box, without a long pause, is undone as one. */
export function typingStep(box) {
  if (typing.box !== box || Date.now() - typing.time > LONG_PAUSE_MS) typing = { box, step: newStep() };
  typing.time = Date.now();
  return typing.step;
}

/** The names in the map at an address whose boxes were typed in. */
export const namesTypedIn = (address) =>
  [...typed.keys()].filter((key) => key.startsWith(keyOf([...address, ""]))).map((key) => key.split("\n").at(-1));

/** `usual` is the value that an empty box stands for. */
function textAt(address, { read, write }, usual = null) {
  const [value, text] = [valueAt(address), typed.get(keyOf(address))];
  if (text !== undefined && isSame(read(text) ?? usual, value)) return text;
  return value === null ? "" : write(value);
}

export const idOf = (address) => encodeURIComponent(address.join("/"));

/** For a value that is not the parents': theirs, and a button that goes back to it. */
export function inheritedValue(address, { label = "Inherited", unset = "nothing" } = {}) {
  const inherited = inheritedAt(address);
  if (inherited === undefined || written(inherited) === written(valueAt(address) ?? inheritedIfEmpty(address)))
    return null;
  function reset() {
    typed.delete(keyOf(address));
    edit(address, inherited);
    settled();
    document.getElementById(idOf(address))?.focus();
  }
  const hasSentences = Array.isArray(inherited) && inherited.some((item) => written(item).includes(" "));
  const shown = inherited === null ? unset : hasSentences ? inherited.map(written).join(" · ") : written(inherited);
  return h(
    ".inherited",
    h("p", `${label}: `, h("span", shown)),
    h("button.quiet", { type: "button", title: `Give ${address.at(-1)} its inherited value`, onclick: reset }, icon("undo"), "Reset"),
  );
}

const inheritedIfEmpty = (address) => (address[0] === "rules" ? inheritedAt(address) : null);

/** What stands under a field. `isShown` picks among its problems. */
export const remarks = (address, { isShown = () => true, canReset = true, unset } = {}) =>
  h(
    ".remarks",
    { "aria-live": "polite" },
    problemsAt(address)
      .filter(isShown)
      .map((each) => problem(each)),
    canReset && inheritedValue(address, { unset }),
  );

/** `hint` explains the field, and `unset` says what holds without a value. */
export function field(address, label, control, { hint, unset, isCompleting } = {}) {
  const isEdited = workshop.pack.edits.some((each) => keyOf(each.address) === keyOf(address));
  return h(
    ".field",
    { key: keyOf(address), class: { edited: isEdited, completing: isCompleting } },
    h("label", { for: idOf(address) }, label),
    h(".control", control),
    hint && h("small.hint", hint),
    remarks(address, { unset: unset || undefined }),
  );
}

/** A box that `isRequired` keeps its last value while it is empty. */
export function boxProps(address, { shape = ONE, placeholder, usual, isRequired } = {}) {
  const last = isRequired ? valueAt(address) : null;
  return {
    id: idOf(address),
    "data-edits-pack": true,
    value: textAt(address, shape, last ?? usual),
    placeholder: last === null ? placeholder : written(last),
    spellcheck: "false",
    autocomplete: "off",
    "aria-invalid": problemsAt(address).some((each) => each.severity === "error" && !isUnderstood(each)),
    oninput({ target }) {
      typed.set(keyOf(address), target.value);
      const value = shape.read(target.value);
      if (value !== null || !isRequired) edit(address, value, typingStep(target));
    },
  };
}

const rowsFor = (text) =>
  text.split("\n").reduce((sum, line) => sum + 1 + Math.floor(line.length / LETTERS_IN_A_ROW), 0);

export const textField = (address, label, options) =>
  field(address, label, h("input", boxProps(address, options)), options);

export function noteField(address, label, placeholder) {
  const props = boxProps(address, { shape: AS_TYPED, placeholder });
  return field(address, label, h("textarea", { ...props, rows: rowsFor(props.value) }));
}

/** `kind` is the kind of sentence, such as "use", or a rule's id. */
export function sentenceField(address, label, kind, { shape = AS_TYPED, ...options } = {}) {
  const props = boxProps(address, { shape, ...options });
  const [completing, list] = completion(props, inSentence(kind, address[0] === "tiles"));
  const onbeforeinput = (event) =>
    shape !== LINES && event.inputType === "insertLineBreak" && event.preventDefault();
  async function onblur(event) {
    completing.onblur(event);
    // Another window may have taken the focus, and the box is then still being typed in.
    if (typing.box !== event.target || document.activeElement === event.target) return;
    typing = {};
    const answer = await post("/reword", { address });
    if (answer?.result) tell(`${label} is now written in the language. Undo brings your words back`);
  }
  const box = h("textarea.sentence", { ...completing, rows: rowsFor(props.value), onbeforeinput, onblur });
  return field(address, label, [box, list], { ...options, isCompleting: Boolean(list) });
}

/**
 * Choices are pairs of value and label. A value that is none of them is shown as it is written.
 * `unset` is the choice that holds where there is no value, and `usual` the one that need not be written.
 */
export function choiceField(address, label, choices, { unset = null, usual = unset, hint } = {}) {
  const value = valueAt(address) === null ? unset : written(valueAt(address));
  const all = choices.some(([choice]) => choice === value)
    ? choices
    : [[value ?? "", value ?? ""], ...choices];
  const onchange = ({ target }) => {
    edit(address, target.value === usual ? null : target.value || null);
    settled();
  };
  const options = all.map(([choice, words]) => h("option", { value: choice }, words));
  const list = h("select", { id: idOf(address), value: value ?? "", onchange }, options);
  return field(address, label, list, { hint, unset });
}

/** The field for any key, made from what the pack's schema says of it. A map is edited as YAML. */
export function schemaField(address, { description: hint, shape, choices }) {
  const label = title(address.at(-1));
  if (shape === "map") return field(address, label, h("a", { href: "#/yaml" }, "Edit it as YAML"), { hint });
  if (!choices.length) return textField(address, label, { shape: shape === "list" ? COMMAS : ONE, hint });
  const all = [["", "The default"], ...choices.map((choice) => [choice, title(choice)])];
  return choiceField(address, label, all, { unset: "", hint });
}

// The named rules, the numbers, and the abilities and score lines that every player has.

import { h } from "../../page/dom.js";
import { capital, title } from "../../page/words.js";
import { addButton, removeButton, restoreButtons } from "../forms/entries.js";
import { choiceField, sentenceField, textField } from "../forms/fields.js";
import { inheritedAt, namesAt, valueAt, workshop } from "../pack.js";
import { onceReadable } from "../readable.js";
import { workshopPage } from "../saving.js";
import { written } from "../unsaved.js";

const NAMED = [
  { section: "params", heading: "Params", noun: "param", example: "2", hint: "Numbers to tune, for any sentence." },
  {
    section: "numbers",
    heading: "Named numbers",
    noun: "number",
    example: "7",
    hint: "A tile or an ability can give these another value.",
  },
  { section: "abilities", heading: "Everyone's abilities", noun: "ability", kind: "ability" },
  { section: "score", heading: "Everyone's score lines", noun: "score line", kind: "score" },
];

function ruleField({ id, meaning, words, default: unset, is_unlimited }) {
  const [address, label] = [["rules", id], [capital(meaning), h("code", id)]];
  const usual = inheritedAt(address);
  if (!words.length) {
    const byDefault = is_unlimited ? "no limit" : unset;
    const placeholder = valueAt(address) === null || usual === null ? byDefault : written(usual);
    return sentenceField(address, label, id, { placeholder, usual, unset: byDefault });
  }
  const choices = words.map(([word, saying]) => [word, capital(saying)]);
  return choiceField(address, label, choices, { unset, usual: usual ?? unset });
}

function namedField({ section, kind }, id) {
  const [address, label] = [[section, id], [title(id), h("code", id)]];
  const usual = inheritedAt(address) ?? workshop.pack.saved[section]?.[id] ?? null;
  const box = kind
    ? sentenceField(address, label, kind, { isRequired: true })
    : textField(address, label, { placeholder: usual && written(usual), usual, isRequired: usual === null });
  return h(".removable", { key: id }, box, removeButton(address));
}

function namedCard(named) {
  const { section, heading, noun, hint, kind, example } = named;
  const questions = [{ key: "value", label: kind ? "Says" : "Value", value: "", placeholder: example }];
  return h(
    "section.card",
    h("h2", heading),
    hint && h("p.hint", hint),
    namesAt([section]).map((id) => namedField(named, id)),
    restoreButtons(section),
    addButton(section, noun, { questions, value: ({ value }) => value.trim() }),
  );
}

function draw() {
  const groups = [...Map.groupBy(workshop.pack.rules, ({ id }) => id.split(".")[0])];
  return h(
    "main.rules",
    h("h1", "Rules for everyone"),
    h("p.hint", "An empty box has the value shown in grey. A number may be an expression, such as players + 1."),
    h(".cards.named", NAMED.filter(({ section }) => section in workshop.forms.Pack).map(namedCard)),
    h(
      ".cards",
      groups.map(([group, members]) => h("section.card", h("h2", title(group)), members.map(ruleField))),
    ),
  );
}

export const rulesPage = { ...workshopPage, draw: onceReadable(draw) };

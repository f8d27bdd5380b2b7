// The named rules and the params, as a form.

import { h } from "../page/dom.js";
import { capital, title } from "../page/words.js";
import { choiceField, sentenceField, textField } from "./fields.js";
import { workshop } from "./pack.js";
import { onceReadable } from "./problems.js";
import { workshopPage, written } from "./saving.js";

function ruleField({ id, meaning, words, value, usual, default: unset }) {
  const label = [capital(meaning), h("code", id)];
  const placeholder = value === null || usual === null ? unset : written(usual);
  if (!words.length) return sentenceField(["rules", id], label, id, { placeholder, usual });
  return choiceField(
    ["rules", id],
    label,
    words.map(([word, saying]) => [word, capital(saying)]),
    { unset, usual: usual ?? unset },
  );
}

function paramField({ id, value, usual }) {
  const placeholder = value === null ? "No value" : written(usual);
  return textField(["params", id], [title(id), h("code", id)], { placeholder, usual });
}

function draw() {
  const { rules, params } = workshop.pack;
  const groups = [...Map.groupBy(rules, ({ id }) => id.split(".")[0])];
  const card = (heading, fields) => h("section.card", h("h2", heading), fields);
  return h(
    "main.rules",
    h("h1", "Rules for everyone"),
    h("p.hint", "An empty box has the value shown in grey. A number may be an expression, such as players + 1."),
    h(
      ".cards",
      groups.map(([group, members]) => card(title(group), members.map(ruleField))),
      params.length > 0 && card("Params", params.map(paramField)),
    ),
  );
}

export const rulesPage = { ...workshopPage, draw: onceReadable(draw) };

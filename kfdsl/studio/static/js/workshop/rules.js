// The named rules and the params, as a form.

import { h } from "../page/dom.js";
import { capital, title } from "../page/words.js";
import { choiceField, sentenceField, textField } from "./fields.js";
import { workshop } from "./pack.js";
import { onceReadable } from "./problems.js";
import { workshopPage } from "./saving.js";

function ruleField({ id, meaning, words, default: unset }) {
  const label = [capital(meaning), h("code", id)];
  if (!words.length) return sentenceField(["rules", id], label, id, { placeholder: unset });
  return choiceField(
    ["rules", id],
    label,
    words.map(([word, saying]) => [word, capital(saying)]),
    unset,
  );
}

function draw() {
  const { rules, params } = workshop.pack;
  const groups = [...Map.groupBy(rules, ({ id }) => id.split(".")[0])];
  const card = (heading, fields) => h("section.card", h("h2", heading), fields);
  return h(
    "main.rules",
    h("h1", "Rules for everyone"),
    h("p.hint", "An empty box keeps the usual value. A number may be an expression, such as players + 1."),
    h(
      ".cards",
      groups.map(([group, members]) => card(title(group), members.map(ruleField))),
      params.length > 0 &&
        card(
          "Params",
          params.map(({ id }) => textField(["params", id], [title(id), h("code", id)])),
        ),
    ),
  );
}

export const rulesPage = { ...workshopPage, draw: onceReadable(draw) };

// A list of sentences whose order matters, such as the steps of a season. Each has a box of its own.

import { h } from "../../page/dom.js";
import { icon, iconButton } from "../../page/icons.js";
import { edit, inheritedAt, isSame, keyOf, valueAt } from "../pack.js";
import { problem, problemsAt } from "../problems.js";
import { written } from "../unsaved.js";
import { completion, inSentence } from "./completion.js";
import { idOf, remarks, typingStep } from "./fields.js";
import { focusOn, sortable } from "./sorting.js";

const typed = new Map(); // the rows keep their spacing, and the empty ones their place

const sentencesOf = (rows) => rows.map((row) => row.replace(/\s+/g, " ").trim()).filter(Boolean);

/** `kind` is the kind of sentence, and `noun` what one is called. `owner` tells the list from others. */
export function stepList(address, owner, kind = "step", noun = "step") {
  const [id, value] = [idOf(address), [valueAt(address) ?? []].flat().map(written)];
  const kept = typed.get(keyOf(address));
  const rows = kept && isSame(sentencesOf(kept), sentencesOf(value)) ? kept : value;
  function change(newRows, step) {
    typed.set(keyOf(address), newRows);
    const sentences = sentencesOf(newRows);
    const goesWithoutSaying = !sentences.length && address.length === 1 && !inheritedAt(address);
    if (!isSame(sentences, value)) edit(address, goesWithoutSaying ? null : sentences, step);
  }
  function insert(index) {
    change(rows.toSpliced(index, 0, ""));
    focusOn(`${id}-${index}`);
  }
  function remove(index) {
    change(rows.toSpliced(index, 1));
    focusOn(rows.length > 1 ? `${id}-${Math.max(0, index - 1)}` : `${id}-add`);
  }
  const { handle, rowProps, moveByKey } = sortable(id, rows, change);
  function press(event, index) {
    const to = event.altKey ? moveByKey(event, index) : null;
    if (to !== null) return focusOn(`${id}-${to}`);
    const act = { Enter: () => insert(index + 1), Backspace: !rows[index] && (() => remove(index)) }[event.key];
    if (!act) return;
    event.preventDefault();
    act();
  }
  function row(text, index) {
    const item = sentencesOf(rows.slice(0, index)).length;
    // The last check may be of other rows than those that are here now.
    const isAbout = (each) => each.item === item && isSame(sentencesOf([each.marked.join("")]), sentencesOf([text]));
    const mistakes = problemsAt(address).filter(isAbout);
    const label = `${noun} ${index + 1} of ${owner}`;
    const [props, suggestions] = completion(
      {
        id: `${id}-${index}`,
        "data-edits-pack": true,
        value: text,
        "aria-label": label,
        "aria-invalid": mistakes.some(({ severity }) => severity === "error"),
        spellcheck: "false",
        autocomplete: "off",
        oninput: ({ target }) => change(rows.with(index, target.value), typingStep(target)),
        onkeydown: (event) => press(event, index),
      },
      inSentence(kind, false),
    );
    return h(
      "li.step",
      rowProps(index),
      handle(index, label),
      h(".control", h("input.sentence", props), suggestions),
      iconButton("close", `Remove ${label}`, () => remove(index)),
      h(".remarks", { "aria-live": "polite" }, mistakes.map((each) => problem(each))),
    );
  }
  return h(
    ".steps",
    h("ol", rows.map(row)),
    h(
      "button.quiet",
      { id: `${id}-add`, "aria-label": `Add a ${noun} to ${owner}`, onclick: () => insert(rows.length) },
      icon("plus"),
      `Add a ${noun}`,
    ),
    remarks(address, { isShown: (each) => !Number.isInteger(each.item) }),
  );
}

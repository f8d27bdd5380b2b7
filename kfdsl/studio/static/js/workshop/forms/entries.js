// Adding, removing and restoring the things that a pack names: pieces, decks, seasons, numbers and the like.

import { cancelButton, closeDialog, openDialog } from "../../page/dialog.js";
import { h } from "../../page/dom.js";
import { icon, iconButton } from "../../page/icons.js";
import { tell } from "../../page/notices.js";
import { title } from "../../page/words.js";
import { newStep, post, removedFrom } from "../pack.js";

export const LONGEST_NAME = 60;

/**
 * A dialog that asks for a name, and perhaps for more: each of `questions` is {key, label, value, choices}.
 * `submit` gets the answers by key, and resolves to whether it worked.
 */
export function askFor({ heading, action, hint, name = "", nameLabel = "Name", longest = LONGEST_NAME, questions = [], submit }) {
  const answers = { name, ...Object.fromEntries(questions.map(({ key, value }) => [key, value])) };
  const bound = (key) => ({
    id: `new-${key}`,
    value: answers[key],
    oninput: (event) => Object.assign(answers, { [key]: event.target.value }),
  });
  const box = (key, props) => h("input", { ...bound(key), required: true, autocomplete: "off", ...props });
  const row = (key, label, control) => h(".field", h("label", { for: `new-${key}` }, label), control);
  const question = ({ key, label, choices, placeholder }) => {
    const options = choices?.map(([value, words]) => h("option", { value }, words));
    return row(key, label, options ? h("select", bound(key), options) : box(key, { placeholder }));
  };
  let isSent = false;
  openDialog(() => ({
    title: heading,
    body: [
      row("name", nameLabel, box("name", { maxlength: longest, autofocus: true })),
      questions.map(question),
      hint && h("p.hint", hint),
    ],
    actions: [cancelButton(), h("button.primary", { disabled: isSent }, action)],
    async submit() {
      isSent = true;
      if (await submit(answers)) closeDialog();
      isSent = false;
    },
  }));
}

export const titled = (ids) => ids.map((id) => [id, title(id)]);

/** `value` makes the new entry of the answers. `afterwards` gets its id, and the step that made it. */
export function addButton(section, noun, { value, afterwards, ...form }) {
  async function submit(answers) {
    const step = newStep();
    const added = await post("/entries", { section, noun, name: answers.name, value: value(answers), step });
    if (added) afterwards?.(added.result, step);
    return added;
  }
  const open = () => askFor({ heading: `A new ${noun}`, action: `Add the ${noun}`, submit, ...form });
  return h("button.add", { type: "button", onclick: open }, icon("plus"), `New ${noun}`);
}

export function removeButton(address, name = title(address.at(-1))) {
  return iconButton("trash", `Remove ${name}`, async () => {
    if (await post("/remove", { address })) tell(`${name} is removed. Undo or Restore brings it back`);
  });
}

/** A button for each entry of a section that the pack had or inherits, and now lacks. */
export const restoreButtons = (section) =>
  removedFrom(section).map(({ id }) =>
    h(
      "button.quiet",
      { key: id, onclick: () => post("/restore", { address: [section, id] }) },
      icon("undo"),
      `Restore ${title(id)}`,
    ),
  );

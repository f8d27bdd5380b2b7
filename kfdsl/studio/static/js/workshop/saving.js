// The workshop's tools in the top bar: the pack's problems, its unsaved edits, and Save.

import { cancelButton, closeDialog, confirmThen, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { tell } from "../page/notices.js";
import { counted } from "../page/words.js";
import { isSending, order, settled, workshop } from "./pack.js";
import { errors, linkTo, openProblems } from "./problems.js";

async function save() {
  await settled();
  const { edits, copy_of } = workshop.pack;
  if (!edits.length) return;
  if (edits.some(({ conflict }) => conflict)) return openEdits();
  if (!(await order("/save"))) return;
  closeDialog();
  tell(
    copy_of ? `saved as ${workshop.pack.path}, a variant of ${copy_of}` : `saved to ${workshop.pack.file}`,
  );
}

export function written(value) {
  if (value === null) return "nothing";
  if (Array.isArray(value)) return value.map(written).join(", ");
  return typeof value === "object"
    ? Object.entries(value)
        .map(([key, inner]) => `${key}: ${written(inner)}`)
        .join("; ")
    : value;
}

export const conflict = ({ address, on_disk }) =>
  h(
    ".problem.conflict",
    icon("alert"),
    h("p", h("b", "This was changed elsewhere too."), " The file now says: ", h("code", written(on_disk))),
    h("button", { type: "button", onclick: () => order("/revert", { address }) }, "Take theirs"),
    h("button", { type: "button", onclick: () => order("/insist", { address }) }, "Keep mine"),
  );

function editRow(each) {
  const { address, value, was } = each;
  const isWholeTile = address[0] === "tiles" && address.length === 2;
  const change = isWholeTile
    ? value
      ? "A new tile"
      : "Removed"
    : [h("del", written(was)), " → ", h("ins", written(value))];
  return h(
    "li",
    { key: address.join() },
    h(".about", h("b", linkTo(address) || address[1], " ", address.slice(2).join(" ")), h("span", change)),
    h("button", { type: "button", onclick: () => order("/revert", { address }) }, "Discard"),
    each.conflict && conflict(each),
  );
}

function openEdits() {
  const discardAll = () =>
    confirmThen(
      "Discard every unsaved edit?",
      "The pack goes back to what its files say.",
      "Discard all",
      () => order("/revert", { address: [] }),
    );
  openDialog(() => {
    const { edits, path } = workshop.pack;
    return {
      title: counted(edits.length, "unsaved edit"),
      kind: "list",
      body: [
        h("ul.edits", edits.map(editRow)),
        h("p.hint", `They outlast a restart. Save writes them to ${path}`),
      ],
      actions: [
        h("button.danger", { type: "button", disabled: !edits.length, onclick: discardAll }, "Discard all"),
        cancelButton("Go on editing"),
        h(
          "button.primary",
          { autofocus: true, disabled: !edits.length || edits.some((each) => each.conflict) },
          "Save",
        ),
      ],
      submit: save,
    };
  });
}

function tools() {
  const { problems, edits, file, path, copy_of } = workshop.pack;
  const health = errors().length
    ? counted(errors().length, "error")
    : problems.length
      ? counted(problems.length, "warning")
      : "No problems";
  const hasConflict = edits.some((each) => each.conflict);
  return [
    h(
      "span.file",
      { title: path, "aria-busy": isSending() },
      copy_of ? `${copy_of}: edits are saved as ${file}` : file,
    ),
    h(
      "button.health",
      { class: { error: errors().length, warning: problems.length }, onclick: openProblems },
      icon(problems.length ? "alert" : "tick"),
      health,
    ),
    edits.length > 0 &&
      h(
        "button.unsaved",
        { class: { error: hasConflict }, onclick: openEdits },
        counted(edits.length, "unsaved edit"),
        hasConflict && ", in conflict",
      ),
    h(
      "button.save.primary",
      { disabled: !edits.length && !isSending(), title: "Ctrl+S", onclick: save },
      "Save",
    ),
  ];
}

/** What every page of the workshop has. */
export const workshopPage = { tools, shortcuts: { "ctrl+s": save } };

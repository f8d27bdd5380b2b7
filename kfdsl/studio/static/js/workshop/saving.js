// The workshop's tools in the top bar: the pack's problems, its unsaved edits, and Save.

import { cancelButton, closeDialog, confirmThen, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { tell } from "../page/notices.js";
import { counted } from "../page/words.js";
import { isSending, post, settled, workshop } from "./pack.js";
import { errors, linkTo, openProblems } from "./problems.js";

async function save() {
  await settled();
  const { edits, variant_of } = workshop.pack;
  if (!edits.length) return;
  if (edits.some((each) => each.is_in_conflict)) return openEdits();
  if (!(await post("/save"))) return;
  closeDialog();
  tell(
    variant_of
      ? `saved as ${workshop.pack.path}, a variant of ${variant_of}`
      : `saved to ${workshop.pack.file}`,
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

export function conflict({ address, on_disk, is_orphaned }) {
  const answer = (path, label) =>
    h("button", { type: "button", onclick: () => post(path, { address }) }, label);
  const clash = is_orphaned
    ? h("p", h("b", "The files no longer have this tile."), " Bring it back there, or discard the edit.")
    : [
        h(
          "p",
          h("b", "This was changed elsewhere too."),
          " The file now says: ",
          h("code", written(on_disk)),
        ),
        answer("/revert", "Take theirs"),
        answer("/keep-mine", "Keep mine"),
      ];
  return h(".problem.conflict", icon("alert"), clash);
}

function change({ address, value, was, other_face }) {
  if (other_face) return `Removed, with its other face, ${other_face}`;
  if (address[0] === "tiles" && address.length === 2) return value ? "A new tile" : "Removed";
  return [h("del", written(was)), " → ", h("ins", written(value))];
}

function editRow(each) {
  const { address } = each;
  return h(
    "li",
    { key: address.join() },
    h(
      ".about",
      h("b", linkTo(address) || address[1], " ", address.slice(2).join(" ")),
      h("span", change(each)),
    ),
    h("button", { type: "button", onclick: () => post("/revert", { address }) }, "Discard"),
    each.is_in_conflict && conflict(each),
  );
}

function openEdits() {
  const discardAll = () =>
    confirmThen(
      "Discard every unsaved edit?",
      "The pack goes back to what its files say.",
      "Discard all",
      () => post("/revert", { address: [] }),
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
          { autofocus: true, disabled: !edits.length || edits.some((each) => each.is_in_conflict) },
          "Save",
        ),
      ],
      submit: save,
    };
  });
}

function health() {
  const { diagnostics } = workshop.pack;
  if (errors().length) return counted(errors().length, "error");
  return diagnostics.length ? counted(diagnostics.length, "warning") : "No problems";
}

function tools() {
  const { diagnostics, edits, file, path, variant_of } = workshop.pack;
  const hasConflict = edits.some((each) => each.is_in_conflict);
  return [
    h(
      "span.file",
      { title: path, "aria-busy": isSending() },
      variant_of ? `${variant_of}: edits are saved as ${file}` : file,
    ),
    h(
      "button.health",
      { class: { error: errors().length, warning: diagnostics.length }, onclick: openProblems },
      icon(diagnostics.length ? "alert" : "tick"),
      health(),
    ),
    edits.length > 0 &&
      h(
        "button.unsaved",
        { class: { error: hasConflict }, onclick: openEdits },
        counted(edits.length, "unsaved edit"),
        hasConflict && ", in conflict",
      ),
    h("button.primary", { disabled: !edits.length && !isSending(), title: "Ctrl+S", onclick: save }, "Save"),
  ];
}

/** What every page of the workshop has. */
export const workshopPage = { tools, shortcuts: { "ctrl+s": save } };

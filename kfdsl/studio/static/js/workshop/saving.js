// The workshop's tools in the top bar: Undo and Redo, the pack's problems, its unsaved edits, and Save.

import { cancelButton, closeDialog, confirmThen, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon, iconButton } from "../page/icons.js";
import { tell } from "../page/notices.js";
import { counted, listing } from "../page/words.js";
import { exchangeButton } from "./exchange.js";
import { isSending, post, settled, unsavedCount, workshop } from "./pack.js";
import { errors, openProblems } from "./problems.js";
import { draftConflict, draftRow, editRow, isInConflict } from "./unsaved.js";

const hasConflict = () => workshop.pack.drafts.some(isInConflict);

async function save() {
  await settled();
  const { variant_of } = workshop.pack;
  if (!unsavedCount()) return;
  if (hasConflict()) return openEdits();
  const answer = await post("/save");
  if (!answer) return;
  closeDialog();
  const news = variant_of
    ? `saved as ${answer.path}, a variant of ${variant_of}`
    : `saved to ${listing(answer.result.length ? answer.result : [answer.file])}`;
  if (errors().length) tell(`${news}, but the pack has ${counted(errors().length, "error")}`, "warning");
  else tell(news);
}

const undo = () => post("/undo");
const redo = () => post("/redo");

function openEdits() {
  const discardAll = () =>
    confirmThen("Discard every unsaved edit?", "The pack goes back to what its files say.", "Discard all", () =>
      post("/discard", { file: null }),
    );
  openDialog(() => {
    const { edits, drafts, path } = workshop.pack;
    return {
      title: counted(unsavedCount(), "unsaved edit"),
      kind: "list",
      body: [
        drafts.filter(isInConflict).map(draftConflict),
        h("ul.edits", edits.map(editRow), drafts.map(draftRow)),
        h("p.hint", `They outlast a restart. Save writes them to ${path}`),
      ],
      actions: [
        h("button.danger", { type: "button", disabled: !unsavedCount(), onclick: discardAll }, "Discard all"),
        cancelButton("Go on editing"),
        h("button.primary", { autofocus: true, disabled: !unsavedCount() || hasConflict() }, "Save"),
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
  const { diagnostics, file, path, variant_of, can_undo, can_redo, start } = workshop.pack;
  if (start) return null;
  const place = variant_of ? `Your edits to ${variant_of} are saved as ${path}` : path;
  return [
    h("span.file", { title: place, "aria-busy": isSending() }, file),
    exchangeButton(),
    iconButton("undo", "Undo", undo, { disabled: !can_undo && !isSending(), title: "Undo (Ctrl+Z)" }),
    iconButton("redo", "Redo", redo, { disabled: !can_redo, title: "Redo (Ctrl+Shift+Z)" }),
    h(
      "button.health",
      { class: { error: errors().length, warning: diagnostics.length }, onclick: openProblems },
      icon(diagnostics.length ? "alert" : "tick"),
      health(),
    ),
    unsavedCount() > 0 &&
      h(
        "button.unsaved",
        { class: { error: hasConflict() }, onclick: openEdits },
        hasConflict() ? "Conflict" : `${unsavedCount()} unsaved`,
      ),
    h("button.primary", { disabled: !unsavedCount() && !isSending(), title: "Ctrl+S", onclick: save }, "Save"),
  ];
}

/** What every page of the workshop has. */
export const workshopPage = {
  tools,
  shortcuts: { "ctrl+s": save, "ctrl+z": (event) => (event.shiftKey ? redo() : undo()), "ctrl+y": redo },
};

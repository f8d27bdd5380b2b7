// The rows of the list of what is not saved yet, and what to do when a file was changed elsewhere too.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { counted, title } from "../page/words.js";
import { post } from "./pack.js";
import { linkTo } from "./problems.js";

export function written(value) {
  if (value === null) return "nothing";
  if (Array.isArray(value)) return value.map(written).join(", ");
  return typeof value === "object"
    ? Object.entries(value)
        .map(([key, inner]) => `${key}: ${written(inner)}`)
        .join("; ")
    : value;
}

const sends = (label, path, body) => h("button", { type: "button", onclick: () => post(path, body) }, label);

export function conflict({ address, on_disk, is_orphaned }) {
  const clash = is_orphaned
    ? h("p", h("b", `The files no longer have ${address[1]}.`), " Bring it back there, or discard the edit.")
    : [
        h("p", h("b", "This was changed elsewhere too."), " The file now says: ", h("code", written(on_disk))),
        sends("Take theirs", "/revert", { address }),
        sends("Keep mine", "/keep-mine", { address }),
      ];
  return h(".problem.conflict", icon("alert"), clash);
}

const changedLines = (lines) =>
  h("pre.changed-lines", lines.map((line) => h(line.startsWith("+") ? "ins" : "del", line)));

export function draftConflict({ file, theirs, is_orphaned }) {
  const clash = is_orphaned
    ? h("p", h("b", `${file} is gone, or cannot be read.`), " Bring it back, or discard your changes to it.")
    : h(
        "div",
        h("p", h("b", `The same lines of ${file} were changed elsewhere too.`)),
        changedLines(theirs),
        h(
          ".actions",
          sends("Take their file", "/draft", { file, keep: false }),
          sends("Keep my file", "/draft", { file, keep: true }),
        ),
      );
  return h(".problem.conflict", icon("alert"), clash);
}

function change({ address, value, was, other_face }) {
  if (other_face) return `Removed, with its other face, ${other_face}`;
  if (address[0] === "tiles" && address.length === 2) return value ? "A new tile" : "Removed";
  if (was === null && address.length === 2 && address[0] !== "rules") return ["New: ", h("ins", written(value))];
  return [h("del", written(was)), " → ", h("ins", written(value))];
}

export function editRow(each) {
  const { address } = each;
  return h(
    "li",
    { key: address.join() },
    h(
      ".about",
      h("b", linkTo(address) || title(address[1] ?? address[0]), " ", address.slice(2).join(" ")),
      h("span", change(each)),
    ),
    sends("Discard", "/revert", { address }),
    each.is_in_conflict && conflict(each),
  );
}

export function draftRow(draft) {
  const { file, reasons, lines, more_lines } = draft;
  return h(
    "li",
    { key: file },
    h(
      ".about",
      h("b", file),
      h("span", reasons.join(" · ")),
      changedLines(lines),
      more_lines > 0 && h("small", `And ${counted(more_lines, "more line")}`),
    ),
    sends("Discard", "/draft", { file, keep: false }),
    draft.is_in_conflict && draftConflict(draft),
  );
}

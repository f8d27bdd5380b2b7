// The rows of the list of what is not saved yet, and what to do when a file was changed elsewhere too.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { counted, title } from "../page/words.js";
import { post, workshop } from "./pack.js";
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

const changedLines = (lines) =>
  h("pre.changed-lines", lines.map((line) => h(line.startsWith("+") ? "ins" : "del", line)));

export const isInConflict = ({ clash, is_gone }) => Boolean(clash) || is_gone;

export function draftConflict({ file, clash, is_gone }) {
  const choice = is_gone
    ? h("p", h("b", `${file} is gone, or cannot be read.`), " Bring it back, or discard your changes to it.")
    : h(
        "div",
        h("p", h("b", `These lines of ${file} were changed elsewhere too.`), " Yours are marked − and theirs +."),
        changedLines(clash),
        h("p", "All other changes of both sides stay, whichever you choose."),
        h(
          ".actions",
          sends("Take theirs", "/settle", { file, keep_mine: false }),
          sends("Keep mine", "/settle", { file, keep_mine: true }),
        ),
      );
  return h(".problem.conflict", icon("alert"), choice);
}

/** What was typed for a pack that the studio no longer has open. */
export function waitingBanner() {
  if (!workshop.waiting) return null;
  const { path, edits } = workshop.waiting;
  const typed = edits.map(({ address, value }) => (address[0] === "text" ? `your text of ${address[1]}` : `“${written(value)}”`));
  return h(
    ".banner.waiting",
    { role: "alert" },
    `The studio has another pack open now. This browser keeps ${typed.join(", ")} until you open ${path} in it again.`,
    h("button", { onclick: () => (workshop.waiting = null) }, "Close"),
  );
}

function change({ address, value, was, other_face, renamed_from }) {
  if (renamed_from) return `Its id was ${renamed_from}`;
  if (other_face) return `Removed, with its other face, ${other_face}`;
  const noun = address.length === 2 && { tiles: "tile", tests: "test" }[address[0]];
  if (noun) return value === null ? "Removed" : `A ${was === null ? "new" : "changed"} ${noun}`;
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
    each.renamed_from
      ? sends("Discard", "/rename", { tile: address[1], name: each.renamed_from })
      : sends("Discard", "/revert", { address }),
  );
}

export function draftRow(draft) {
  const { file, lines, more_lines } = draft;
  return h(
    "li",
    { key: file },
    h(
      ".about",
      h("b", file),
      changedLines(lines),
      more_lines > 0 && h("small", `And ${counted(more_lines, "more line")}`),
    ),
    sends("Discard", "/discard", { file }),
  );
}

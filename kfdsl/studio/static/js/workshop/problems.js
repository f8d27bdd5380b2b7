// Diagnostics: under the field that they are about, and all together in a dialog.

import { closeDialog, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { counted, sentence } from "../page/words.js";
import { edit, isWithin, tileCalled, workshop } from "./pack.js";

export const problemsAt = (address) =>
  workshop.pack.diagnostics.filter((each) => isWithin(each.address, address));

export const errors = () => workshop.pack.diagnostics.filter(({ severity }) => severity === "error");

export const tileLink = (id) => `#/tiles/${encodeURIComponent(id)}`;

export function linkTo([section, id]) {
  if (section === "tiles" && tileCalled(id))
    return h("a", { href: tileLink(id), onclick: closeDialog }, tileCalled(id).name);
  return ["rules", "params"].includes(section) && h("a", { href: "#/rules", onclick: closeDialog }, id);
}

export function problem({ severity, code, message, help, marked, fix, address }, ...more) {
  return h(
    `.problem.${severity}`,
    { title: `${severity}[${code}]` },
    icon("alert"),
    h(
      "div",
      marked?.[1] && (marked[0] || marked[2]) && h("code", marked[0], h("mark", marked[1]), marked[2]),
      h("p", h("b", sentence(message)), " ", help && sentence(help)),
      more,
    ),
    fix &&
      address.length > 1 &&
      linkTo(address) &&
      h("button", { type: "button", onclick: () => edit(address, fix.value) }, fix.title),
  );
}

export const placeOf = ({ file, line }) => `${file}, line ${line}`;

const placedProblem = (each) =>
  problem(each, h("small", linkTo(each.address) || placeOf(each), ` · ${each.code}`));

export function openProblems() {
  openDialog(() => ({
    title: workshop.pack.diagnostics.length ? "Problems in the pack" : "The pack has no problems",
    kind: "list",
    body: workshop.pack.diagnostics.length
      ? workshop.pack.diagnostics.map(placedProblem)
      : h("p", "Nothing needs mending."),
  }));
}

/** A form of a pack that cannot be read would show values that the pack does not have. */
export const onceReadable = (draw) => () => {
  const { is_readable, tiles, is_playable, diagnostics } = workshop.pack;
  if (is_playable || (is_readable && tiles.length)) return draw();
  return h(
    "main.unreadable",
    h(
      "section.card",
      h("h1", "The pack cannot be read"),
      h("p.hint", "Mend the file and save it. This page follows, and keeps your unsaved edits."),
      diagnostics.map(placedProblem),
    ),
  );
};

export const problemsBanner = () =>
  !workshop.pack.is_playable &&
  h(
    ".banner",
    `The pack has ${counted(errors().length, "error")}, and cannot be played yet.`,
    h("button", { onclick: openProblems }, "Show"),
  );

// Diagnostics: under the field that they are about, and all together in a dialog.

import { closeDialog, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { capital, counted, sentence, title } from "../page/words.js";
import { edit, isWithin, settled, tileCalled, workshop } from "./pack.js";

const PAGES = {
  rules: ["rules", "params", "numbers", "abilities", "score"],
  seasons: ["setup", "seasons", "season_order", "routines", "tiebreak", "goal"],
  pack: ["name", "note", "extends", "players", "roles", "font"],
};

/** A tile that is being typed in has the errors of its preview. Its warnings wait for the whole pack. */
export function problemsAt(address) {
  const { pack, preview } = workshop;
  const isPreviewed = preview?.diagnostics && isWithin(address, ["tiles", preview.tile]);
  const warnings = () => pack.diagnostics.filter(({ severity }) => severity !== "error");
  const all = isPreviewed ? (preview.diagnostics.length ? preview.diagnostics : warnings()) : pack.diagnostics;
  return all.filter((each) => isWithin(each.address, address));
}

export const errors = () => workshop.pack.diagnostics.filter(({ severity }) => severity === "error");

export const tileLink = (id) => `#/tiles/${encodeURIComponent(id)}`;

export const entryLink = ([section, id]) => `#/pieces/${section}.${encodeURIComponent(id)}`;

const link = (href, label) => h("a", { href, onclick: closeDialog }, label);

/** A link to the form that has this address, if there is one. */
export function linkTo([section, id]) {
  if (section === "tiles") return tileCalled(id) && link(tileLink(id), tileCalled(id).name);
  if (["pieces", "families", "decks"].includes(section)) return id && link(entryLink([section, id]), title(id));
  const page = Object.keys(PAGES).find((name) => PAGES[name].includes(section));
  return page && link(`#/${page}`, section === "rules" ? (id ?? "Rules") : title(id ?? section));
}

function mend(address, value) {
  edit(address, value);
  settled();
}

/** Everyday words with one meaning, which the preview shows already. */
export const isUnderstood = ({ fix, meanings }) => Boolean(fix?.certain && meanings?.length);

const meaningsToPick = ({ meanings, address }) =>
  h(
    ".meanings",
    meanings.map(({ english, written, value }) =>
      h("button", { type: "button", onclick: () => mend(address, value) }, sentence(english), h("code", written)),
    ),
  );

const helpLines = (help) =>
  help.split("\n").map((line, at) => {
    const [recipe, wish] = line.split("  # ");
    if (wish) return h("span.recipe", h("code", recipe), ` · ${wish}`);
    return h(at ? "span.recipe" : "span", line.endsWith(":") ? capital(line) : sentence(line));
  });

export function problem(diagnostic, ...more) {
  const { severity, code, message, help, marked, fix, meanings, address } = diagnostic;
  if (isUnderstood(diagnostic)) {
    return h(
      ".problem.understood",
      icon("tick"),
      h("div", h("p", "In the language: ", h("code", meanings[0].written)), more),
      linkTo(address) && h("button", { type: "button", onclick: () => mend(address, fix.value) }, "Write it"),
    );
  }
  if (meanings?.length && linkTo(address)) {
    const question = h("p", h("b", sentence(message)), " Pick what you mean:");
    return h(".problem.error", icon("alert"), h("div", question, meaningsToPick(diagnostic), more));
  }
  return h(
    `.problem.${severity}`,
    { title: `${severity}[${code}]` },
    icon("alert"),
    h(
      "div",
      marked?.[1] && (marked[0] || marked[2]) && h("code", marked[0], h("mark", marked[1]), marked[2]),
      h("p", h("b", sentence(message)), " ", help && helpLines(help)),
      more,
    ),
    fix &&
      linkTo(address) &&
      h("button", { type: "button", onclick: () => mend(address, fix.value) }, fix.title),
  );
}

export const placeOf = ({ file, line }) => `${file}, line ${line}`;

export function placedProblem(each) {
  const { address, file, span, code } = each;
  const inYaml = workshop.pack.files.includes(file) && link(`#/yaml/${encodeURIComponent(file)}:${span.line}`, placeOf(each));
  return problem(each, h("small", linkTo(address) || inYaml || placeOf(each), ` · ${code}`));
}

export function openProblems() {
  openDialog(() => ({
    title: workshop.pack.diagnostics.length ? "Problems in the pack" : "The pack has no problems",
    kind: "list",
    body: workshop.pack.diagnostics.length
      ? workshop.pack.diagnostics.map(placedProblem)
      : h("p", "Nothing needs mending."),
  }));
}

export const problemsBanner = () =>
  !workshop.pack.is_playable &&
  h(
    ".banner",
    `The pack has ${counted(errors().length, "error")}, and cannot be played yet.`,
    h("button", { onclick: openProblems }, "Show"),
  );

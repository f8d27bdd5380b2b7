// The text of the pack's files, with the unsaved edits in it, to read and to type in.

import { afterRedraw, h, redraw } from "../../page/dom.js";
import { attempt, call } from "../../page/server.js";
import { completion, inYaml } from "../forms/completion.js";
import { typingStep } from "../forms/fields.js";
import { isSending, isWithin, sendLater, settled, workshop } from "../pack.js";
import { problem } from "../problems.js";
import { workshopPage } from "../saving.js";
import { startPage } from "../start.js";
import { draftConflict, isInConflict } from "../unsaved.js";

const BOX = "yaml-text";
const INDENT = "  ";

let chosen, asked, lineToShow, isPreviewing;
let previewed = null; // the errors of the tile that is being typed in, until the whole pack is checked
let shown = null; // {file, path, text}, and as `seen` the last of its texts that the studio has had

/** The address may name a file, and a line after a colon. */
function enter(item) {
  const [, file, line] = item?.match(/^(.*?)(?::(\d+))?$/) ?? [];
  [chosen, lineToShow, asked] = [file ?? chosen, Number(line), null];
  settled();
}

function follow(file) {
  const question = `${workshop.pack.revision} ${file}`;
  if (question === asked || isSending()) return;
  asked = question;
  attempt(async () => {
    const answer = await call("GET", `/pack/text?${new URLSearchParams({ file })}`);
    if (isSending()) asked = null;
    if (asked !== question) return;
    shown = { file, ...answer, seen: answer.text };
    if (lineToShow) select({ line: lineToShow, column: 1, end_line: lineToShow, end_column: 1 });
    lineToShow = null;
  });
}

function change(text, step) {
  const typedIn = shown;
  typedIn.text = text;
  const request = () => ["/text", { file: typedIn.file, text, seen: typedIn.seen, step }];
  sendLater(["text", typedIn.file], text, request, () => (typedIn.seen = text));
  if (!isPreviewing) preview(typedIn);
}

/** One request at a time, always with the latest text. */
async function preview(typedIn) {
  isPreviewing = true;
  for (let text; text !== typedIn.text; ) {
    text = typedIn.text;
    previewed = await call("POST", "/pack/preview-text", { file: typedIn.file, text }).catch(() => null);
    redraw();
  }
  isPreviewing = false;
}

function offsets({ line, column, end_line, end_column }) {
  const lines = shown.text.split("\n");
  const offset = (row, at) =>
    [...lines.slice(0, row - 1), [...(lines[row - 1] ?? "")].slice(0, at - 1).join("")].join("\n").length;
  return [offset(line, column), offset(end_line, end_column)];
}

function select(span) {
  afterRedraw(() => {
    const box = document.getElementById(BOX);
    box.setSelectionRange(...offsets(span));
    box.focus({ preventScroll: true });
    const source = box.closest(".source");
    source.scrollTop = span.line * parseFloat(getComputedStyle(box).lineHeight) - source.clientHeight / 2;
  });
}

/** A new line starts where the one above does, or further in after a colon. Tab leaves the box. */
function press(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  const { target } = event;
  const line = target.value.slice(0, target.selectionStart).split("\n").at(-1);
  const margin = line.match(/^ */)[0] + (line.trimEnd().endsWith(":") ? INDENT : "");
  event.preventDefault();
  target.setRangeText(`\n${margin}`, target.selectionStart, target.selectionEnd, "end");
  change(target.value, typingStep(target));
}

function source(mistakes) {
  const lines = shown.text.split("\n");
  const [props, suggestions] = completion(
    {
      id: BOX,
      key: shown.file,
      "data-edits-pack": true,
      value: shown.text,
      "aria-label": `The text of ${shown.file}`,
      wrap: "off",
      spellcheck: "false",
      autocapitalize: "off",
      oninput: ({ target }) => change(target.value, typingStep(target)),
      onkeydown: press,
    },
    inYaml,
  );
  const mark = ({ severity, span }) => {
    const end = span.end_line === span.line ? span.end_column : (lines[span.line - 1]?.length ?? 0) + 1;
    const style = { row: span.line - 1, column: span.column - 1, length: Math.max(1, end - span.column) };
    return h(`.mark.${severity}`, { style });
  };
  const longest = lines.reduce((most, line) => Math.max(most, line.length), 0);
  return h(
    ".source",
    h("pre.line-numbers", { "aria-hidden": true }, lines.map((_, index) => index + 1).join("\n")),
    h(
      ".text",
      { style: { rows: lines.length, columns: longest } },
      mistakes.map(mark),
      h("textarea", props),
      suggestions,
    ),
  );
}

function placedProblem(each) {
  const { span, file, text_fix } = each;
  const isHere = span.file === shown?.path;
  const place = `${isHere ? "Line" : `${file}, line`} ${span.line}`;
  const go = () => (isHere ? select(span) : location.assign(`#/yaml/${encodeURIComponent(file)}:${span.line}`));
  function mend() {
    const [start, end] = offsets(text_fix.span);
    change(shown.text.slice(0, start) + text_fix.replacement + shown.text.slice(end));
    settled();
  }
  const canMend = text_fix && text_fix.span.file === shown?.path;
  return problem(
    { ...each, fix: null },
    h(
      ".actions",
      workshop.pack.files.includes(file) ? h("button", { onclick: go }, place) : h("small", place),
      // Until the text is checked again, the place of a repair may have moved.
      canMend && h("button", { disabled: isSending(), onclick: mend }, each.fix?.title ?? "Mend it"),
    ),
  );
}

function draw() {
  const { files, drafts, start } = workshop.pack;
  if (!isSending()) previewed = null;
  const isOutdated = ({ address }) => previewed && isWithin(address, ["tiles", previewed.tile]);
  const diagnostics = [...(previewed?.diagnostics ?? []), ...workshop.pack.diagnostics.filter((each) => !isOutdated(each))];
  if (start) return startPage(start);
  const file = files.includes(chosen) ? chosen : files[0];
  if (file) follow(file);
  const tab = (name) =>
    h("a.chip", { href: `#/yaml/${encodeURIComponent(name)}`, "aria-current": name === file && "page" }, name);
  const isShown = file && shown?.file === file;
  return h(
    "main.yaml",
    h("nav", { "aria-label": "Files" }, files.map(tab)),
    isShown ? source(diagnostics.filter(({ span }) => span.file === shown.path)) : h(".source"),
    h(
      "aside",
      { "aria-label": "Problems", "aria-live": "polite" },
      drafts.filter(isInConflict).map(draftConflict),
      diagnostics.map(placedProblem),
      !diagnostics.length && h("p.hint", "No problems. Ctrl+Space lists the words that fit at the cursor."),
    ),
  );
}

export const yamlPage = { ...workshopPage, enter, draw };

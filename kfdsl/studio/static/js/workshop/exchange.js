// Export and import: the pack in other formats, and tiles from a spreadsheet.

import { cancelButton, closeDialog, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { icon, iconButton } from "../page/icons.js";
import { tell } from "../page/notices.js";
import { attempt, download } from "../page/server.js";
import { listing, sentence } from "../page/words.js";
import { post, settled, workshop } from "./pack.js";
import { pictureButtons } from "./printing.js";
import { problem } from "./problems.js";

/** A button for each, which calls /api/pack/export/PATH with the query and with `changed`. */
const EXPORTS = [
  { label: "Excel workbook", path: "spreadsheet", query: { format: "xlsx" } },
  { label: "CSV", path: "spreadsheet", query: { format: "csv" } },
];

let changed = false;

async function exportAs({ path, query }) {
  await settled();
  await attempt(() => download(`/pack/export/${path}?${new URLSearchParams({ ...query, changed })}`));
}

function exportSection() {
  const { is_playable } = workshop.pack;
  const onchange = ({ target }) => {
    changed = target.checked;
    redraw();
  };
  const button = (each) =>
    h(
      "button",
      { type: "button", disabled: !is_playable, onclick: () => exportAs(each) },
      icon("download"),
      each.label,
    );
  return h(
    "section.exchange",
    h("h3", "Export"),
    h("label", h("input", { type: "checkbox", checked: changed, onchange }), "Only new and changed tiles"),
    h("div", EXPORTS.map(button), pictureButtons(changed, !is_playable)),
    h("p.hint", is_playable ? "Unsaved edits are included." : "Mend the pack's errors first."),
  );
}

/** Windows saves a plain CSV file in the code page of its country. */
const ENCODINGS = {
  cp1252: "Western Europe and the Americas",
  cp1250: "Central Europe",
  cp1251: "Cyrillic",
  cp1253: "Greek",
  cp1254: "Turkish",
  cp1255: "Hebrew",
  cp1256: "Arabic",
  cp1257: "Baltic",
  cp874: "Thai",
  cp1258: "Vietnamese",
  cp932: "Japanese",
  cp936: "Simplified Chinese",
  cp950: "Traditional Chinese",
  cp949: "Korean",
  mac_roman: "Western Europe, from a Mac",
};

/** `choices` has `parents`, and perhaps an `encoding` and the side to `prefer`. */
const send = (file, { parents, ...choices }, dry_run) =>
  post(`/import?${new URLSearchParams({ name: file.name, extends: parents.join(), ...choices, dry_run })}`, file);

async function showPlan(file, choices) {
  const plan = await send(file, choices, true);
  if (plan) openPlan(file, choices, plan);
}

async function preview(input) {
  const [chosen] = input.files;
  if (!chosen) return;
  // A copy, so that what is imported is what was shown, even if the sheet is saved again meanwhile.
  const file = new File([await chosen.arrayBuffer()], chosen.name);
  input.value = "";
  await showPlan(file, { parents: [] });
}

const chooser = (label) => [
  h("input", {
    id: "sheet-file",
    type: "file",
    hidden: true,
    accept: ".xlsx, .csv, .tsv, .txt",
    onchange: ({ target }) => preview(target),
  }),
  h(
    "button",
    { type: "button", onclick: () => document.getElementById("sheet-file").click() },
    icon("upload"),
    label,
  ),
];

const importSection = () =>
  h(
    "section.exchange",
    h("h3", "Import"),
    h("p", "A row for each tile, under headers such as id, deck, roads, use and upgraded.cost."),
    h("div", chooser("Choose a spreadsheet")),
    h("p.hint", "You see what would change first. An empty cell keeps its value, and null takes it away."),
  );

const sheetProblem = (each) =>
  problem(
    each,
    each.help_lines.map((line) => h("p", sentence(line))),
    h("small", `${each.place} · ${each.code}`),
  );

const encodingChooser = (chosen, choose) =>
  h(
    "label",
    "Encoding: ",
    h(
      "select",
      { onchange: ({ target }) => choose({ encoding: target.value }) },
      h("option", { disabled: true, selected: !chosen }, "Where was the file saved?"),
      Object.entries(ENCODINGS).map(([value, place]) =>
        h("option", { value, selected: value === chosen }, `${place} (${value})`),
      ),
    ),
  );

function openPlan(file, choices, plan) {
  const { summary, changes, diagnostics, repairs = [], kept = [], missing_parents = [] } = plan;
  const { parents, encoding, prefer } = choices;
  async function submit() {
    const done = await send(file, choices, false);
    if (!done) return;
    if (!done.summary) return openPlan(file, choices, done);
    closeDialog();
    tell(`${done.summary}, but not saved yet`);
  }
  const builds = summary && parents.length ? [`The pack builds on ${listing(parents)}`] : [];
  const choose = (more) => showPlan(file, { ...choices, ...more });
  const option = (label, more) => h("button", { type: "button", onclick: () => choose(more) }, label);
  const has = (code) => diagnostics.some((each) => each.code === code);
  openDialog(() => ({
    title: summary ? `${file.name}: ${summary}` : `${file.name} cannot be imported yet`,
    kind: "list",
    body: [
      diagnostics.map(sheetProblem),
      (encoding || has("encoding")) && encodingChooser(encoding, choose),
      h("ul.edits", [...builds, ...repairs, ...kept, ...changes].map((line) => h("li", line))),
    ],
    actions: [
      missing_parents.length > 0 &&
        option(`Build on ${listing(missing_parents)}`, { parents: [...parents, ...missing_parents] }),
      has("sheet-conflict") && option("The sheet wins", { prefer: "sheet" }),
      has("sheet-conflict") && option("The pack wins", { prefer: "pack" }),
      kept.length > 0 && option("Take every cell", { prefer: "whole-sheet" }),
      chooser("Choose again"),
      cancelButton(),
      h("button.primary", { autofocus: true, disabled: !summary || !(changes.length || prefer) }, "Import"),
    ],
    submit,
  }));
}

const openExchange = () =>
  openDialog(() => ({ title: "Export and import", kind: "list", body: [exportSection(), importSection()] }));

export const exchangeButton = () => iconButton("download", "Export and import", openExchange);

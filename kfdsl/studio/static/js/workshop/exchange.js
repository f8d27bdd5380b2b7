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
    h("div", button({ label: "The whole pack, as one file to send", path: "pack" })),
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

/** `choices` has `parents`, `sheets`, the meanings of `columns`, and perhaps an `encoding` and the side to `prefer`. */
function send(file, { parents, sheets, columns, ...others }, dry_run) {
  const query = new URLSearchParams({ name: file.name, extends: parents.join(), ...others, dry_run });
  for (const sheet of sheets) query.append("sheet", sheet);
  for (const [handle, key] of Object.entries(columns)) query.append("column", `${handle}=${key}`);
  return post(`/import?${query}`, file);
}

async function preview(input, prepare) {
  const [chosen] = input.files;
  if (!chosen) return;
  // A copy, so that what is imported is what was shown, even if the sheet is saved again meanwhile.
  const file = new File([await chosen.arrayBuffer()], chosen.name);
  input.value = "";
  if (!(await prepare())) return;
  const choices = { parents: [], sheets: [], columns: {} };
  const plan = await send(file, choices, true);
  if (plan) openPlan(file, choices, plan);
}

/** A button that imports a spreadsheet. `prepare` may first make a pack for it, and says whether to go on. */
export const sheetButton = (label, prepare = async () => true) => [
  h("input", {
    id: "sheet-file",
    type: "file",
    hidden: true,
    accept: ".xlsx, .csv, .tsv, .txt",
    onchange: ({ target }) => preview(target, prepare),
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
    h("p", "A row for each tile, under headers such as Name, Season, Action, VP and Upgrade cost."),
    h("div", sheetButton("Choose a spreadsheet")),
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
      { onchange: ({ target }) => choose({ encoding: target.value, columns: {} }) },
      h("option", { disabled: true, selected: !chosen }, "Where was the file saved?"),
      Object.entries(ENCODINGS).map(([value, place]) =>
        h("option", { value, selected: value === chosen }, `${place} (${value})`),
      ),
    ),
  );

function sheetChooser(plan, choices, choose) {
  const read = choices.sheets.length ? choices.sheets : [...new Set(plan.columns.map(({ sheet }) => sheet))];
  function toggle(title) {
    const sheets = plan.sheets.filter((each) => read.includes(each) !== (each === title));
    const isStillRead = ([handle]) => plan.columns.some((each) => each.handle === handle && sheets.includes(each.sheet));
    choose({ sheets, columns: Object.fromEntries(Object.entries(choices.columns).filter(isStillRead)) });
  }
  const box = (title) => {
    const checked = read.includes(title);
    const disabled = checked && read.length === 1;
    return h("label", h("input", { type: "checkbox", checked, disabled, onchange: () => toggle(title) }), title);
  };
  return h("section.exchange", h("h3", "Sheets to read"), h("div", plan.sheets.map(box)));
}

function columnChoosers(plan, choices, choose) {
  const field = ({ sheet, letter, header, handle, key, choices: likely }, at) => {
    const chosen = choices.columns[handle] ?? key;
    const option = (value) => h("option", { value }, value);
    const onchange = ({ target }) => choose({ columns: { ...choices.columns, [handle]: target.value } });
    const first = [...new Set([...likely, ...(key ? [key] : []), "ignore"])];
    return h(
      "label",
      { key: `${sheet}:${letter}`, class: { "in-doubt": !key, "starts-sheet": sheet !== plan.columns[at - 1]?.sheet } },
      h("span", h("small", plan.sheets.length > 1 ? `${sheet}, ${letter}` : letter), " ", header),
      h(
        "select",
        { onchange, value: chosen ?? "" },
        h("option", { disabled: true, value: "" }, "Choose"),
        first.map(option),
        h("optgroup", { label: "Other keys" }, plan.keys.filter((each) => !first.includes(each)).map(option)),
      ),
    );
  };
  const open = plan.columns.some(({ header, key }) => key !== header);
  return h("details.sheet-columns", { open }, h("summary", "How the columns are read"), h("div", plan.columns.map(field)));
}

function openPlan(file, choices, plan) {
  let waiting = 0;
  async function ask(isDryRun) {
    waiting += 1;
    redraw();
    const answer = await send(file, choices, isDryRun);
    waiting -= 1;
    plan = answer ?? plan;
    redraw();
    return answer;
  }
  function choose(more) {
    choices = { ...choices, ...more };
    ask(true);
  }
  async function submit() {
    if (!(await ask(false))?.summary) return;
    closeDialog();
    tell(`${plan.summary}, but not saved yet`);
  }
  const option = (label, more) => h("button", { type: "button", onclick: () => choose(more) }, label);
  openDialog(() => {
    const { summary, changes, diagnostics, repairs, kept, missing_parents } = plan;
    const { parents, encoding, prefer } = choices;
    const has = (code) => diagnostics.some((each) => each.code === code);
    const builds = summary && parents.length ? [`The pack builds on ${listing(parents)}`] : [];
    const lines = [...builds, ...[...changes, ...repairs].map((each) => each.english), ...kept];
    return {
      title: summary ? `${file.name}: ${summary}` : `${file.name} cannot be imported yet`,
      kind: "list",
      body: [
        plan.sheets.length > 1 && sheetChooser(plan, choices, choose),
        plan.columns.length > 0 && columnChoosers(plan, choices, choose),
        diagnostics.map(sheetProblem),
        (encoding || has("encoding")) && encodingChooser(encoding, choose),
        h("ul.edits", lines.map((line) => h("li", line))),
      ],
      actions: [
        missing_parents.length > 0 &&
          option(`Build on ${listing(missing_parents)}`, { parents: [...parents, ...missing_parents] }),
        has("sheet-conflict") && option("The sheet wins", { prefer: "sheet" }),
        has("sheet-conflict") && option("The pack wins", { prefer: "pack" }),
        kept.length > 0 && option("Take every cell", { prefer: "whole-sheet" }),
        sheetButton("Choose again"),
        cancelButton(),
        h("button.primary", { autofocus: true, disabled: waiting > 0 || !summary || !(changes.length || prefer) }, "Import"),
      ],
      submit,
    };
  });
}

const openExchange = () =>
  openDialog(() => ({ title: "Export and import", kind: "list", body: [exportSection(), importSection()] }));

export const exchangeButton = () => iconButton("download", "Export and import", openExchange);

// The dialogs that make a PDF to print, a PNG of each tile, and a saved object for Tabletop Simulator.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { additions } from "../page/frame.js";
import { objection } from "../page/notices.js";
import { recall, remember } from "../page/remembered.js";
import { download } from "../page/server.js";
import { sentence } from "../page/words.js";
import { settled } from "./pack.js";

const USUAL = { paper: "a4", backs: "duplex", size: 55, bleed: 0, right: 0, down: 0, dpi: 300, url: "" };
const BACKS = {
  duplex: "On the other side, flipped on the long edge",
  folded: "On the same side, to fold over and glue",
  none: "None: fronts only",
};

const choices = { ...USUAL, ...recall("printing", {}) };

function field(name, label, tag, props, ...children) {
  const id = `printing-${name}`;
  const oninput = (event) => (choices[name] = event.target.value);
  return h(
    ".field",
    { key: name },
    h("label", { for: id }, label),
    h(tag, { id, value: String(choices[name]), oninput, ...props }, children),
  );
}

// The browser keeps what is typed: writing "-" or "1." back into the box would empty it.
const number = (name, label, min, max, step = "any") =>
  h(
    ".field",
    { key: name },
    h("label", { for: `printing-${name}` }, label),
    h("input", {
      id: `printing-${name}`,
      type: "number",
      required: true,
      min,
      max,
      step,
      drawn: (input) => (input.defaultValue ||= choices[name]),
      oninput: (event) => (choices[name] = event.target.value),
    }),
  );

function menu(name, label, options) {
  const items = Object.entries(options).map(([value, text]) => h("option", { value }, text));
  return field(name, label, "select", {}, items);
}

const tickBox = (name, label) =>
  h(
    "label.ticked",
    { key: name },
    h("input", {
      type: "checkbox",
      checked: Boolean(choices[name]),
      onchange: (event) => (choices[name] = event.target.checked),
    }),
    label,
  );

const sizeAndBleed = () =>
  h(
    ".side-by-side",
    number("size", "Tile size, edge to edge (mm)", 25, 160),
    number("bleed", "Bleed (mm)", 0, 10),
  );

const FORMATS = {
  pdf: {
    label: "Print",
    title: "Sheets to print and cut out",
    action: "Make the PDF",
    fields: () => [
      menu("paper", "Paper", { a4: "A4", letter: "Letter" }),
      sizeAndBleed(),
      menu("backs", "Backs", BACKS),
      choices.backs !== "none" &&
        h(
          ".side-by-side",
          { key: "offset" },
          number("right", "Move the backs right (mm)", -10, 10),
          number("down", "Move the backs down (mm)", -10, 10),
        ),
      tickBox("little_ink", "Use little ink"),
    ],
  },
  png: {
    label: "PNG pictures",
    title: "A picture of each side of each tile",
    action: "Make the pictures",
    fields: () => [sizeAndBleed(), number("dpi", "Pixels to an inch (dpi)", 30, 1200, 1)],
  },
  tts: {
    label: "Tabletop Simulator",
    title: "A saved object for Tabletop Simulator",
    action: "Make the object",
    fields: () => [
      field("url", "Web address of the pictures' folder, if you will upload it", "input", {
        type: "url",
        required: Boolean(additions.place),
      }),
      additions.place && h("p.hint", "Its pictures must be uploaded. You find them under My work, in “Download all my work”."),
      h("p.hint", "Copy the file that you get into Tabletop Simulator's folder Saves/Saved Objects."),
    ],
  },
};

function open(format, changed) {
  choices.changed = changed;
  const { title, action, fields } = FORMATS[format];
  let isWorking = false;
  let outcome = {};
  openDialog(() => ({
    title,
    kind: "printing",
    body: [
      fields(),
      tickBox("changed", "Only new and changed tiles"),
      outcome.name
        ? h("p.made", { role: "status" }, sentence(`made ${outcome.name}: ${outcome.remark}`))
        : objection(outcome.refusal),
    ],
    actions: [
      cancelButton("Close"),
      h("button.primary", { "aria-disabled": isWorking }, isWorking ? "Drawing…" : action),
    ],
    async submit() {
      if (isWorking) return;
      [isWorking, outcome] = [true, {}];
      const filled = Object.fromEntries(Object.entries(choices).filter(([, value]) => value !== ""));
      remember("printing", filled);
      await settled();
      outcome = await download(`/pictures/${format}`, filled).catch(({ message }) => ({ refusal: message }));
      isWorking = false;
      redraw();
    },
  }));
}

/** `changed` is what the dialog's "Only new and changed tiles" starts as. */
export const pictureButtons = (changed, disabled) =>
  Object.entries(FORMATS).map(([format, { label }]) =>
    h("button", { type: "button", disabled, onclick: () => open(format, changed) }, `${label}…`),
  );

// The first page of a studio that was started without a pack: make one, or open one.

import { h } from "../page/dom.js";
import { additions } from "../page/frame.js";
import { tell } from "../page/notices.js";
import { title } from "../page/words.js";
import { sheetButton } from "./exchange.js";
import { post } from "./pack.js";

const EXAMPLES = ["harbour", "market_day", "events", "solo"];
const PRINTED = "tabletop";
const FIRST_STEPS = "under Use, type something like “pay a wood to get 2 gold”, and press Write it. Then Measure it, or play with it";

const form = { name: "", parents: null };

export const parentChoice = ({ name, title: heading, about }, isTicked, onchange) =>
  h(
    "label.parent",
    { key: name, class: { ticked: isTicked } },
    h("input", { type: "checkbox", "aria-label": heading, checked: isTicked, onchange }),
    h(".about", h("b", heading, h("code", name)), h("small", about)),
  );

export const toggled = (names, name) =>
  names.includes(name) ? names.filter((each) => each !== name) : [...names, name];

function openFile({ target }) {
  const [file] = target.files;
  if (file) post(`/open-file?${new URLSearchParams({ name: file.name })}`, file);
  target.value = "";
}

const fileOpener = () =>
  h(
    "section.card",
    h("h1", "Open a pack that was sent to you"),
    h("p.hint", "You work on a copy, and nothing of yours is replaced."),
    h("input", { id: "pack-file", type: "file", hidden: true, accept: ".kfpack", onchange: openFile }),
    h(".packs", h("button", { onclick: () => document.getElementById("pack-file").click() }, "Choose a .kfpack file")),
  );

/** Makes a pack under a name that no file has, with the rules that are chosen. */
function makeExample(name, parent, packs) {
  const isTaken = (each) => packs.some((pack) => pack.name === `${each.toLowerCase().replaceAll(" ", "_")}.yaml`);
  let free = name;
  for (let number = 2; isTaken(free); number += 1) free = `${name} ${number}`;
  return post("/make", { name: free, parents: [parent, ...form.parents.filter((each) => each === PRINTED)] });
}

async function firstTile(packs) {
  const added = (await makeExample("My tiles", "base", packs)) && (await post("/tiles", { name: "Kiln", deck: "summer" }));
  if (!added) return;
  location.hash = `#/tiles/${added.result}`;
  addEventListener("hashchange", () => tell(FIRST_STEPS), { once: true });
}

function rulesChoice(isPrinted, heading, about) {
  const checked = form.parents.includes(PRINTED) === isPrinted;
  const onchange = () => (form.parents = toggled(form.parents, PRINTED));
  return h(
    "label.parent",
    { class: { ticked: checked } },
    h("input", { type: "radio", name: "rules", checked, onchange }),
    h(".about", h("b", heading, h("code", isPrinted ? PRINTED : "base")), h("small", about)),
  );
}

function firstSteps(packs, parents) {
  const example = ({ name, title: heading, about }) =>
    h("button.example", { onclick: () => makeExample(`My ${title(name)}`, name, packs) }, h("b", heading), h("small", about));
  return h(
    "section.card",
    h("h1", "Design a tile for Keyflower"),
    h("p", "Say what it does in your own words, let bots measure whether it is fair, and play a game with it."),
    h(
      "fieldset.parents",
      h("legend", "Which rules do you play by?"),
      rulesChoice(false, "Those of a computer version", "A losing bid is lost, the boats are drawn at random, and the first use of a tile takes up to 3 workers."),
      rulesChoice(true, "Those of the printed rulebook", "A losing bid comes back to you, the boats depend on the number of players, and a first use takes up to 6. Green workers, bids for turn order and the start marker differ a little too."),
    ),
    h(
      ".packs",
      h("button.primary", { onclick: () => firstTile(packs) }, "Write my first tile"),
      sheetButton("Start from my spreadsheet", () => makeExample("My tiles", "base", packs)),
    ),
    h("p.hint", "Or open an example, to play and to change:"),
    h(".examples", parents.filter(({ name }) => EXAMPLES.includes(name)).map(example)),
  );
}

export function startPage({ folder, packs, parents, shipped }) {
  form.parents ??= [shipped];
  const parent = (each) =>
    parentChoice(each, form.parents.includes(each.name), () => {
      form.parents = toggled(form.parents, each.name);
    });
  const opener = ({ name, title: heading }) =>
    h("button", { onclick: () => post("/open", { name }) }, heading, h("code", name));
  return h(
    "main.start",
    packs.length > 0 && h("section.card", h("h1", "Go on with a pack"), h(".packs", packs.map(opener))),
    firstSteps(packs, parents),
    h(
      "form.card",
      { onsubmit: () => post("/make", form) },
      h("h1", "Make a pack"),
      h("p.hint", `A pack holds your own tiles and changes. It is kept in ${additions.place ?? folder}.`),
      h(
        ".field",
        h("label", { for: "pack-name" }, "Name"),
        h("input", {
          id: "pack-name",
          value: form.name,
          required: true,
          maxlength: 60,
          autocomplete: "off",
          oninput: ({ target }) => Object.assign(form, { name: target.value }),
        }),
      ),
      h("fieldset.parents", h("legend", "It builds on"), parents.map(parent)),
      h(
        "footer",
        h(
          "button.quiet",
          { type: "button", onclick: () => post("/open", { name: null }) },
          `Just look at ${parents.find(({ name }) => name === shipped)?.title ?? title(shipped)}`,
        ),
        h("button.primary", { disabled: !form.parents.length }, "Make the pack"),
      ),
    ),
    fileOpener(),
  );
}

// The first page of a studio that was started without a pack: make one, or open one.

import { h } from "../page/dom.js";
import { title } from "../page/words.js";
import { post } from "./pack.js";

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
    h(
      "form.card",
      { onsubmit: () => post("/make", form) },
      h("h1", "Make a pack"),
      h("p.hint", `A pack holds your own tiles and changes. It is kept in ${folder}`),
      h(
        ".field",
        h("label", { for: "pack-name" }, "Name"),
        h("input", {
          id: "pack-name",
          value: form.name,
          required: true,
          maxlength: 60,
          autocomplete: "off",
          autofocus: !packs.length,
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

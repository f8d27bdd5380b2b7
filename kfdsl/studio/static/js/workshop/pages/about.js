// The pack itself: its name, the packs that it builds on, and the roles that the engine knows.

import { h } from "../../page/dom.js";
import { title } from "../../page/words.js";
import { titled } from "../forms/entries.js";
import { choiceField, COMMAS, noteField, remarks, schemaField, textField } from "../forms/fields.js";
import { following, namesAt, post, valueAt, workshop } from "../pack.js";
import { onceReadable } from "../readable.js";
import { workshopPage } from "../saving.js";
import { parentChoice, toggled } from "../start.js";

const SECTION_OF_ROLE = { bidder: "families", marker: "pieces" };
const PLACED = ["format", "name", "note", "tests"];

const choices = following();
let ticked = null; // until the server has answered

function parents() {
  const names = ticked ?? valueAt(["extends"]) ?? [];
  async function tick(name) {
    const wanted = toggled(names, name);
    ticked = wanted;
    await post("/parents", { parents: wanted });
    if (ticked === wanted) ticked = null;
  }
  return h(
    "section.card",
    h("h2", "It builds on"),
    h("p.hint", "Tick an expansion to have all that it holds. Your own changes lie on top."),
    remarks(["extends"], { canReset: false }),
    h(
      ".parents",
      choices("/parents")?.parents.map((each) => parentChoice(each, names.includes(each.name), () => tick(each.name))),
    ),
  );
}

function role([id, { description }]) {
  const ids = namesAt([SECTION_OF_ROLE[id] ?? "decks"]);
  return choiceField(["roles", id], title(id), [...titled(ids), ["", "None"]], { unset: "", hint: description });
}

function draw() {
  const { Pack, Roles } = workshop.forms;
  const others = Object.keys(Pack).filter((key) => Pack[key].shape === "text" && !PLACED.includes(key));
  return h(
    "main.about-pack",
    h(
      "section",
      h(
        "section.card",
        h("h2", "This pack"),
        h("p.hint", workshop.pack.path),
        textField(["name"], "Name", { placeholder: workshop.pack.name }),
        noteField(["note"], "Note"),
        textField(["players"], "Players", { shape: COMMAS, placeholder: workshop.pack.player_counts.join(", ") }),
        others.map((key) => schemaField([key], Pack[key])),
      ),
      h("section.card", h("h2", "Roles"), Object.entries(Roles).map(role)),
    ),
    h("section", parents()),
  );
}

export const aboutPage = { ...workshopPage, draw: onceReadable(draw) };

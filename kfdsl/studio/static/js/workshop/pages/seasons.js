// The course of the game: the set-up, the seasons in their order, the routines and the tie-breaks.

import { h } from "../../page/dom.js";
import { title } from "../../page/words.js";
import { addButton, removeButton, restoreButtons, titled } from "../forms/entries.js";
import { remarks } from "../forms/fields.js";
import { sortable } from "../forms/sorting.js";
import { stepList } from "../forms/steps.js";
import { edit, inheritedAt, isSame, namesAt, valueAt, workshop } from "../pack.js";
import { onceReadable } from "../readable.js";
import { workshopPage } from "../saving.js";

const ORDER = ["season_order"];

function seasonsInOrder() {
  const [declared, order] = [namesAt(["seasons"]), valueAt(ORDER)];
  const listed = Array.isArray(order) ? order : order === null ? [] : workshop.pack.seasons;
  return [...new Set([...listed.filter((id) => declared.includes(id)), ...declared])];
}

/** The order is written only if it says more than the order of declaration does. */
function setOrder(order, step) {
  const goesWithoutSaying = !inheritedAt(ORDER) && isSame(order, namesAt(["seasons"]));
  edit(ORDER, goesWithoutSaying ? null : order, step);
}

/** A written order must name every season. */
function addToOrder(id, step) {
  if (valueAt(ORDER) !== null) setOrder([...new Set([...seasonsInOrder(), id])], step);
}

function seasons() {
  const order = seasonsInOrder();
  const { handle, rowProps } = sortable("seasons", order, setOrder);
  const card = (id, index) =>
    h(
      "li.card",
      { key: id, ...rowProps(index) },
      h("header", handle(index, title(id)), h("h3", title(id)), removeButton(["seasons", id])),
      stepList(["seasons", id], title(id)),
    );
  return [
    h(
      "header",
      h("h2", "Seasons"),
      addButton("seasons", "season", {
        questions: [{ key: "like", label: "Like", value: order[0], choices: titled(order) }],
        hint: "It starts with the steps of that season, and comes last until you move it.",
        value: ({ like }) => valueAt(["seasons", like]) ?? [],
        afterwards: addToOrder,
      }),
    ),
    remarks(ORDER),
    h("ol.cards", order.map(card)),
    restoreButtons("seasons"),
  ];
}

function routines() {
  const card = (id) =>
    h(
      "li.card",
      { key: id },
      h("header", h("h3", title(id), h("code", `do ${id}`)), removeButton(["routines", id])),
      stepList(["routines", id], title(id)),
    );
  return [
    h("header", h("h2", "Routines"), addButton("routines", "routine", { value: () => [] })),
    h("p.hint", "A routine is a run of steps with a name, for use in any season."),
    h("ul.cards", namesAt(["routines"]).map(card)),
    restoreButtons("routines"),
  ];
}

function draw() {
  return h(
    "main.schedule",
    h("section", seasons()),
    h(
      "section",
      h("header", h("h2", "Set-up")),
      h(".card", stepList(["setup"], "the set-up")),
      routines(),
      h("header", h("h2", "Tie-breaks")),
      h("p.hint", "Each is a number, such as count(gold). The highest wins."),
      h(".card", stepList(["tiebreak"], "the game", "tiebreak", "tie-break")),
      h("header", h("h2", "Goal")),
      h("p.hint", "A score to reach, or a condition such as count(gold) >= 3. Whoever misses it cannot win."),
      h(".card", stepList(["goal"], "the game", "goal", "goal")),
    ),
  );
}

export const seasonsPage = { ...workshopPage, draw: onceReadable(draw) };

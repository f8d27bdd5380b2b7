// A tile's picture with a button on each edge, which goes from field to road to water.

import { h } from "../../page/dom.js";
import { bearing } from "../../page/geometry.js";
import { edit, newStep, valueAt } from "../pack.js";
import { picture } from "../pictures.js";

const EDGES = ["1", "2", "3", "4", "5", "6"];
const NEXT = { field: "road", road: "water", water: "field" };
const FIELDS = { road: "roads", water: "water" };

const edgesOf = (tile, way) => String(valueAt(["tiles", tile.id, FIELDS[way]]) ?? "").match(/\d+/g) ?? [];

const wayAt = (tile, edge) => Object.keys(FIELDS).find((way) => edgesOf(tile, way).includes(edge)) ?? "field";

function advance(tile, edge) {
  const [next, step] = [NEXT[wayAt(tile, edge)], newStep()];
  for (const [way, field] of Object.entries(FIELDS)) {
    const before = edgesOf(tile, way);
    const after = EDGES.filter((each) => (each === edge ? way === next : before.includes(each)));
    if (before.includes(edge) !== after.includes(edge))
      edit(["tiles", tile.id, field], after.length ? after : null, step);
  }
}

export function editableFace(tile) {
  const button = (edge, index) => {
    const way = wayAt(tile, edge);
    const props = {
      type: "button",
      style: bearing(60 * index),
      "aria-label": `Edge ${edge}: ${way}`,
      title: `Make it ${NEXT[way]}`,
    };
    return h("button.edge", { ...props, "data-way": way, onclick: () => advance(tile, edge) }, edge);
  };
  return h(".editable-face", picture(tile), EDGES.map(button));
}

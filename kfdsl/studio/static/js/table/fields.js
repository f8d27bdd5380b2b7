// Fields: their outlines, and which one was pressed. An arc is the part of a field that lies on one tile.
// A tile's text fills its middle, so an arc is drawn as a band along the rim. A tile is 200 units wide.

import { h } from "../page/dom.js";
import { towards } from "../page/geometry.js";
import { isLit } from "./clicks.js";

const RADIUS = 100;
const APOTHEM = 86.6;
const RIM = 0.965; // the band's outer and inner side, as shares of the tile
const INNER = 0.76;
const VERGE = 16; // from the middle of an edge to the side of its road
const HUES = [52, 320, 190, 18, 265, 0, 150, 220];

const plus = ([x, y], [dx, dy]) => [x + dx, y + dy];
const cornerPoint = (corner, share) => towards(60 * corner + 30, RADIUS * share);
/** `aside` is measured along the edge from its middle, clockwise. Edge k ends at corner k. */
const edgePoint = (edge, share, aside) =>
  plus(towards(60 * edge, APOTHEM * share), towards(60 * edge + 90, aside));
const line = (points) => `M${points.map((point) => point.map((each) => each.toFixed(1))).join("L")}`;

/**
 * A village's tiles, with a `hue` and a `letter` for each arc, and `isJoined` for the half edges before and after each of its
 * corners. A half edge is joined if the same field lies on its other side, and there it gets no outline.
 */
export function withJoins(village) {
  const halves = ({ at: [across, down] }, { field, corners }) => {
    const middle = [1.5 * RADIUS * across, APOTHEM * (2 * down + across)];
    const key = (edge, aside) => `${field} ${plus(middle, edgePoint(edge, 1, aside)).map(roughly)}`;
    return corners.flatMap((corner) => [key(corner, RADIUS / 4), key(corner + 1, -RADIUS / 4)]);
  };
  const all = Map.groupBy(village.flatMap((spot) => spot.arcs.flatMap((arc) => halves(spot, arc))), String);
  const fields = [...new Set(village.flatMap(({ arcs }) => arcs.map(({ field }) => field)))];
  return village.map((spot) => ({
    ...spot,
    arcs: spot.arcs.map((arc) => ({
      ...arc,
      hue: HUES[fields.indexOf(arc.field) % HUES.length],
      letter: String.fromCharCode(65 + (fields.indexOf(arc.field) % 26)),
      isJoined: halves(spot, arc).map((key) => all.get(key).length > 1),
    })),
  }));
}

// The middles of half edges lie on a grid of these steps.
const roughly = (length, axis) => Math.round(length / (axis ? APOTHEM / 4 : RADIUS / 8));

/** One side of an arc's band: from the middle of an edge to a corner, to the next middle, and so on. */
function side(corners, share) {
  const verge = corners.length < 6 ? VERGE : 0;
  const rest = corners.flatMap((corner, index) => [
    cornerPoint(corner, share),
    edgePoint(corner + 1, share, index === corners.length - 1 ? -verge : 0),
  ]);
  return [edgePoint(corners[0], share, verge), ...rest];
}

function outline({ field, corners, hue, isJoined }) {
  const [outer, inner] = [side(corners, RIM), side(corners, INNER)];
  const fence = isJoined.flatMap((joined, index) => (joined ? [] : line(outer.slice(index, index + 2))));
  if (corners.length < 6) fence.push(line([inner[0], outer[0]]), line([inner.at(-1), outer.at(-1)]));
  const props = { style: { hue }, class: { open: isLit(field) } };
  const band = `${line([...side(corners, 1), ...inner.toReversed()])}Z`;
  return [h("path.band", { ...props, d: band }), h("path.fence", { ...props, d: fence.join("") })];
}

export const outlines = (arcs) =>
  h(
    "svg.outlines",
    { viewBox: `${-RADIUS} ${-APOTHEM} ${2 * RADIUS} ${2 * APOTHEM}`, "aria-hidden": true },
    arcs.map(outline),
  );

/** The field at the point of a tile that was pressed. A key presses no point, so it finds only a tile's sole field. */
export function fieldUnder({ currentTarget, clientX, clientY, detail }, arcs) {
  if (!detail) return arcs.every(({ field }) => field === arcs[0].field) ? arcs[0]?.field : undefined;
  const { x, y, width, height } = currentTarget.getBoundingClientRect();
  const angle = Math.atan2(clientX - x - width / 2, y + height / 2 - clientY);
  const corner = (Math.floor((3 * angle) / Math.PI) + 6) % 6;
  return arcs.find(({ corners }) => corners.includes(corner))?.field;
}

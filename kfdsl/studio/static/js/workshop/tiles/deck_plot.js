// @ts-check
// A tile's place among the tiles of its deck, over the band that is fair.

import { h } from "../../page/dom.js";

/**
 * @typedef {{name: string, worth: number}} Peer
 * @typedef {{mean: number, low: number, high: number}} Interval
 * @typedef {{name: string, lead: Interval, weak_below: number | null, strong_above: number, peers: Peer[]}} Plot
 */

/** @param {Plot} plot */
export function deckPlot({ name, lead, weak_below, strong_above, peers }) {
  const own = { name, worth: lead.mean };
  const rows = [own, ...peers].sort((a, b) => b.worth - a.worth);
  const ends = [0, lead.low, lead.high, weak_below ?? 0, strong_above, ...rows.map((row) => row.worth)];
  const least = Math.min(...ends);
  /** @param {number} points */
  const at = (points) => `${4 + (92 * (points - least)) / (Math.max(...ends) - least || 1)}%`;
  /** @param {Peer} each */
  const row = (each) =>
    h(
      "li",
      { class: { own: each === own } },
      h("span.name", { title: each.name }, each.name),
      h(
        "span.track",
        each === own && h("i.interval", { style: { from: at(lead.low), to: at(lead.high) } }),
        h("i.worth", { style: { at: at(each.worth) } }),
      ),
      h("span.amount", each.worth.toFixed(1).replace("-0.0", "0.0")),
    );
  return h(
    "figure.deck-plot",
    { style: { "fair-from": weak_below === null ? "0%" : at(weak_below), "fair-to": at(strong_above) } },
    h("ol", rows.map(row)),
    h("figcaption", "The lead that each gives, in points. The green band is fair."),
  );
}

// Whether one tile is fair: the answer beside it, its place in its deck, and a number that would mend it.

import { afterRedraw, h } from "../../page/dom.js";
import { serverJob } from "../../page/job.js";
import { counted } from "../../page/words.js";
import { edit, isSending, settled, valueAt, workshop } from "../pack.js";
import { playerCount } from "../pages/balance.js";

const reveal = () => afterRedraw(() => document.querySelector(".measure")?.scrollIntoView({ block: "start" }));

const job = serverJob("/measure", (before) => job.status?.answer && !before?.answer && reveal());

export async function measure(tile) {
  await settled();
  await job.start({ tile, players: playerCount() });
  reveal();
}

/** For a page that was loaded while a tile was being measured, or after that. */
export const recallMeasure = () => job.status || job.ask();

function deckPlot({ name, worth, band, peers }) {
  const rows = [...peers, { name, worth: worth.mean, isOwn: true }].toSorted((a, b) => b.worth - a.worth);
  const ends = [0, worth.low, worth.high, band.strong_above, ...rows.map((row) => row.worth)];
  const least = Math.min(...ends);
  const at = (points) => `${4 + (92 * (points - least)) / (Math.max(...ends) - least)}%`;
  const row = (each) =>
    h(
      "li",
      { class: { own: each.isOwn } },
      h("span.name", { title: each.name }, each.name),
      h(
        "span.track",
        each.isOwn && h("i.interval", { style: { from: at(worth.low), to: at(worth.high) } }),
        h("i.worth", { style: { at: at(each.worth) } }),
      ),
      h("span.amount", each.worth.toFixed(1)),
    );
  return h(
    "figure.deck-plot",
    { style: { "fair-from": at(band.weak_below), "fair-to": at(band.strong_above) } },
    h("ol", rows.map(row)),
    h("figcaption", "Worth in points. The green band is fair."),
  );
}

const isMade = (suggestion) => Boolean(suggestion) && String(valueAt(suggestion.address)) === String(suggestion.value);

function suggestedChange({ advice, suggestion }, isStale) {
  function apply() {
    edit(suggestion.address, suggestion.value);
    settled();
  }
  const canApply = suggestion && !isMade(suggestion);
  return [advice && h("p", advice), canApply && h("button.primary", { disabled: isStale, onclick: apply }, suggestion.label)];
}

export function measurePanel(tile) {
  if (job.status?.tile !== tile.id) return null;
  const { answer, is_running, doing, games, message, fingerprint } = job.status;
  const isStale = isSending() || fingerprint !== workshop.pack.fingerprint;
  const isMended = isStale && isMade(answer?.suggestion);
  const heading = () =>
    isMended
      ? h("h2", { role: "status" }, "The suggested change is made.")
      : h("h2", { role: "status", class: { [answer.verdict]: true } }, answer.headline);
  return h(
    "section.measure",
    { "aria-label": "Is it fair?" },
    answer && heading(),
    isStale &&
      h("p.outdated", `The pack has changed since. ${isMended ? "What follows is from before." : "Measure it again."}`),
    is_running &&
      h(
        "p.running",
        `Measuring ${doing}: ${counted(games, "game")} so far.`,
        h("button", { onclick: job.stop }, "Stop"),
      ),
    message && h("p.outdated", { role: "alert" }, message),
    answer && [
      !is_running && !message && suggestedChange(answer, isStale),
      answer.worth && answer.band && deckPlot(answer),
      answer.reasons.map((reason) => h("p", reason)),
    ],
  );
}

// The judge's answer, for one tile or the whole pack: its verdicts as they become sure, and the changes that mend them.

import { afterRedraw, h, redraw } from "../../page/dom.js";
import { serverJob } from "../../page/job.js";
import { counted } from "../../page/words.js";
import { edit, isSame, isSending, settled, tileCalled, valueAt, workshop } from "../pack.js";
import { tileLink } from "../problems.js";
import { deckPlot } from "./deck_plot.js";

const reveal = () => afterRedraw(() => document.querySelector(".preview .measure")?.scrollIntoView({ block: "start" }));

const job = serverJob("/measure", (before) => before?.verdicts?.length === 0 && job.status.verdicts.length && reveal());
/** The fingerprints of the pack after each suggested change. A tile answers only for itself, so the others still hold. */
const mendedPacks = new Set();

/** Without a tile, the game is measured with all that the pack adds. */
export async function measure(tile = null) {
  await settled();
  await job.start({ tile });
  mendedPacks.clear();
  reveal();
}

/** For a page that was loaded during a measurement, or after it. */
export const recallMeasure = () => job.status || job.ask();

export const hasMeasuredPack = () => job.status?.tile === null;

const isStale = () => isSending() || job.status.fingerprint !== workshop.pack.fingerprint;

const asText = (value) => JSON.parse(JSON.stringify(value ?? null), (_, each) => (typeof each === "number" ? `${each}` : each));

const isMade = ({ suggestion }) =>
  Boolean(suggestion) && isStale() && isSame(asText(valueAt(suggestion.address)), asText(suggestion.value));

async function apply({ address, value }) {
  edit(address, value);
  await settled();
  mendedPacks.add(workshop.pack.fingerprint);
  redraw();
}

function stillHolds({ tiles }) {
  const isMended = job.status.verdicts.some((each) => isMade(each) && tiles.includes(each.suggestion.address[1]));
  return !isStale() || (!isSending() && mendedPacks.has(workshop.pack.fingerprint) && !isMended);
}

function verdictCard(verdict, openTile) {
  const { tiles, headline, reason, advice, suggestion, details, plot } = verdict;
  const others = tiles.filter((id) => id !== openTile).map(tileCalled);
  const more = [plot && deckPlot(plot), details.map((line) => h("p", line))];
  return h(
    "article.verdict",
    { key: tiles.join(" "), class: { [verdict.verdict]: !isMade(verdict) } },
    isMade(verdict)
      ? [h("h2", "The suggested change is made."), h("p", `Before it: ${headline} ${reason}`)]
      : [h("h2", headline), h("p", reason)],
    advice && h("p", advice),
    h(
      ".actions",
      suggestion &&
        !isMade(verdict) &&
        h("button.primary", { disabled: !stillHolds(verdict), onclick: () => apply(suggestion) }, suggestion.label),
      others.map((tile) => tile && h("a", { href: tileLink(tile.id) }, `Open ${tile.name}`)),
    ),
    openTile ? more : details.length > 0 && h("details", h("summary", "More"), more),
  );
}

/** Beside a tile, the verdicts that are about it. Without one, all of them. */
export function measurePanel(tile = null) {
  const isAboutIt = (each) => !tile || each.tiles.includes(tile);
  const verdicts = job.status?.verdicts?.filter(isAboutIt) ?? [];
  if (job.status?.tile !== tile && !(hasMeasuredPack() && verdicts.length)) return null;
  const { is_running, doing, games, message, findings, closing } = job.status;
  return h(
    "section.measure",
    { "aria-label": "Is it fair?" },
    isStale() && h("p.outdated", "The pack has changed since. Measure it again."),
    message && h("p.outdated", { role: "alert" }, message),
    is_running &&
      h("p.running", `Measuring ${doing}: ${counted(games, "game")} so far.`, h("button", { onclick: job.stop }, "Stop")),
    h(
      ".lines",
      { "aria-live": "polite" },
      findings.filter(isAboutIt).map(({ line }) => h("p.finding", { key: line }, line)),
      verdicts.map((each) => verdictCard(each, tile)),
    ),
    verdicts.length > 0 && closing.map((line) => h("p.closing", line)),
  );
}

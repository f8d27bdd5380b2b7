// What has happened since the viewer's last move. A screen reader is told it, and a small screen shows it.

import { isCompact } from "../page/device.js";
import { openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { game } from "./game.js";
import { lineColour, logLine } from "./log.js";
import { hasVillageTheRoom } from "./panes.js";

const afterLast = (entries, test) => entries.indexOf(entries.findLast(test)) + 1;

/** Where in the log the news begins. Someone who only watches gets the last round of moves. */
function firstOfNews() {
  const { log, viewer, players, step } = game.view;
  if (viewer === null) return afterLast(log, (entry) => entry.step <= step - players.length);
  return afterLast(log, ({ kind, seat }) => kind === "move" && seat === viewer);
}

function openNews() {
  const lines = game.view.log.slice(firstOfNews()).map(logLine);
  const title = game.view.viewer === null ? "The last moves" : "Since your last move";
  openDialog(() => ({ title, body: h(".log.whole-news", h("ol", { tabindex: 0 }, lines)) }));
}

export function news() {
  const first = firstOfNews();
  const entries = game.view.log.slice(first);
  const isBusy = entries.filter(({ kind }) => kind === "move").length > 1; // then only the moves fit
  // A line keeps its element, so that only new ones are read out.
  const lines = entries.map((entry, index) => {
    const unseen = isBusy && entry.kind === "event";
    return h("div", { key: first + index, style: lineColour(entry), class: { unseen } }, entry.text);
  });
  const isOwnDoing = hasVillageTheRoom() && entries.every(({ seat }) => seat === game.view.viewer);
  const isShown = isCompact() && !isOwnDoing;
  const heading = entries.find(({ kind }) => kind === "season");
  return h(
    "section.news",
    { "aria-label": "News", class: { unseen: !isShown } },
    h(".lines", { role: "log" }, lines),
    isShown && entries.length > 0 && h("button", { class: { primary: heading }, onclick: openNews }, heading?.text ?? "News"),
  );
}

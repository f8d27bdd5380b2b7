// The playtests: what the players said, and the figures of their saved games beside those of bots.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { objection } from "../page/notices.js";
import { attempt, call } from "../page/server.js";
import { counted } from "../page/words.js";

const POLL_MS = 400;

let games = "200";
let status, timer, isShown;

async function ask(method, path, body) {
  await attempt(async () => (status = await call(method, `/playtests${path}`, body)));
  clearTimeout(timer);
  if (status?.is_running && isShown) timer = setTimeout(ask, POLL_MS, "GET", "");
}

function botsForm() {
  const field = { type: "number", min: 2, max: 100000, required: true, value: games };
  return h(
    "form.bots",
    { onsubmit: () => ask("POST", "", { games: Math.round(Number(games)) }) },
    h("label", "Games of bots", h("input", { ...field, oninput: (event) => (games = event.target.value) })),
    h("button.primary", { disabled: !status?.games || status.is_running }, icon("bot"), "Let bots play"),
  );
}

const remarkItem = ({ heading, text, moment }) =>
  h("li", h("a", { href: `#/playtests/${moment}` }, heading), h("blockquote", { dir: "auto" }, text));

function sidebar() {
  const remarks = status?.remarks ?? [];
  return h(
    "section.plan",
    h("h1", "Playtests"),
    h("p.hint", "From this pack's saved games, hosted ones too. Bots play the pack as it is in each save."),
    botsForm(),
    objection(status?.message),
    h("h2", counted(remarks.length, "remark")),
    h("ul.remarks", remarks.map(remarkItem)),
    status?.number > 0 &&
      h(
        "a.button",
        { href: "/api/playtests/report", download: "playtests.html" },
        icon("download"),
        "Download the report",
      ),
  );
}

function outcome() {
  const { is_running = true, done, total, number } = status ?? {};
  if (is_running && !total) return h(".empty", h("h2", "Reading the saved games…"));
  if (is_running) {
    return h(
      ".empty",
      h("h2", `${done.toLocaleString("en")} of ${counted(total, "game")} played`),
      h("progress", { max: total, value: done, "aria-label": "Games played" }),
      h("button", { onclick: () => ask("POST", "/stop") }, "Stop, and report what has finished"),
    );
  }
  const src = `/api/playtests/report?${new URLSearchParams({ remarks: false, number })}`;
  return number > 0 && h("iframe", { key: number, title: "The report", src });
}

export const playtestsPage = {
  enter() {
    [isShown, status] = [true, null];
    ask("POST", "", { games: 0 });
  },
  leave: () => (isShown = false),
  draw: () => h("main.balance.playtests", sidebar(), outcome()),
};

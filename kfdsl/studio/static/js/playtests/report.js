// The playtests: what the players said, and the figures of their saved games beside those of bots.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gamesPlayed, serverJob } from "../page/job.js";
import { objection } from "../page/notices.js";
import { withKey } from "../page/studio_key.js";

let games = "200";
const job = serverJob("/playtests");

function botsForm() {
  const field = { type: "number", min: 2, max: 100000, required: true, value: games };
  return h(
    "form.bots",
    { onsubmit: () => job.start({ games: Math.round(Number(games)) }) },
    h("label", "Games of bots", h("input", { ...field, oninput: (event) => (games = event.target.value) })),
    h("button.primary", { disabled: !job.status?.games || job.status.is_running }, icon("bot"), "Let bots play"),
  );
}

function sidebar() {
  return h(
    "section.plan",
    h("h1", "Playtests"),
    h("p.hint", "From this pack's saved games, hosted ones too. Bots play the pack as it is in each save."),
    botsForm(),
    objection(job.status?.message),
    job.status?.number > 0 &&
      h(
        "a.button",
        { href: withKey("/api/playtests/report"), download: "playtests.html" },
        icon("download"),
        "Download the report",
      ),
  );
}

function outcome() {
  const { is_running = true, total, number } = job.status ?? {};
  if (is_running && !total) return h(".empty", h("h2", "Reading the saved games…"));
  if (is_running) return gamesPlayed(job);
  const src = withKey(`/api/playtests/report?${new URLSearchParams({ links: true, number })}`);
  return number > 0 && h("iframe", { key: number, title: "The report", src });
}

export const playtestsPage = {
  enter() {
    [job.isWatched, job.status] = [true, null];
    job.start({ games: 0 });
  },
  leave: () => (job.isWatched = false),
  draw: () => h("main.balance.playtests", sidebar(), outcome()),
};

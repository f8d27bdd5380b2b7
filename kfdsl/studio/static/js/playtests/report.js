// The playtests: what the players said, and the figures of their saved games beside those of bots.

import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { gamesPlayed, serverJob } from "../page/job.js";
import { objection } from "../page/notices.js";
import { reportButton } from "../page/report_button.js";
import { withKey } from "../page/studio_key.js";

let games = "200";
const job = serverJob("/playtests", (before) => {
  if (!before || before.is_being_made || before.number === job.status?.number) return;
  // The judge has answered. A reload keeps the reader's place, unless the frame has not even loaded yet.
  const frame = document.querySelector("iframe");
  if (frame?.contentDocument?.title) frame.contentWindow.location.reload();
  else frame?.setAttribute("src", frame.src);
});

function botsForm() {
  const field = { type: "number", min: 2, max: 100000, required: true, value: games };
  return h(
    "form.bots",
    { onsubmit: () => job.start({ games: Math.round(Number(games)) }) },
    h("label", "Games of bots", h("input", { ...field, oninput: (event) => (games = event.target.value) })),
    h("button.primary", { disabled: !job.status?.games || job.status.is_being_made }, icon("bot"), "Let bots play"),
  );
}

function sidebar() {
  return h(
    "section.plan",
    h("h1", "Playtests"),
    h("p.hint", "From this pack's saved games, hosted ones too. Bots play the pack as it is in each save."),
    botsForm(),
    job.status?.judging && [
      h("p", h("b", "The judge is at work."), ` ${job.status.judging}.`),
      h("button", { onclick: job.stop }, "Stop the judge"),
    ],
    objection(job.status?.message),
    job.status?.number > 0 && reportButton("/playtests/report", "playtests.html"),
  );
}

function outcome() {
  const { is_being_made = true, total, number } = job.status ?? {};
  if (is_being_made && !total) return h(".empty", h("h2", "Reading the saved games…"));
  if (is_being_made) return gamesPlayed(job);
  return number > 0 && h("iframe", { title: "The report", src: withKey("api/playtests/report?links=true") });
}

export const playtestsPage = {
  enter() {
    [job.isWatched, job.status] = [true, null];
    job.start({ games: 0 });
  },
  leave: () => (job.isWatched = false),
  draw: () => h("main.balance.playtests", sidebar(), outcome()),
};

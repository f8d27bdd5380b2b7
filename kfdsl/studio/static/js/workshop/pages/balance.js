// A balance study: what to play, how far it has got, and its report.

import { h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";
import { gamesPlayed, serverJob } from "../../page/job.js";
import { objection } from "../../page/notices.js";
import { withKey } from "../../page/studio_key.js";
import { settled, unsavedCount, workshop } from "../pack.js";
import { problemsBanner } from "../problems.js";
import { workshopPage } from "../saving.js";

const USUAL_PLAYERS = 4;

const plan = { players: null, games: "200", compare: false };
const job = serverJob("/study");
let showsEarlierReport;

export function playerCount() {
  const counts = workshop.pack.player_counts;
  return [Number(plan.players), USUAL_PLAYERS].find((count) => counts.includes(count)) ?? counts[0];
}

async function start() {
  job.status = null;
  showsEarlierReport = false;
  await settled();
  const compare = plan.compare && unsavedCount() > 0;
  await job.start({ players: playerCount(), games: Math.round(Number(plan.games)), compare });
}

const showsReport = () =>
  Boolean(job.status?.report) && !job.status.is_running && (!job.status.lacks_a_report || showsEarlierReport);

function planForm() {
  const { player_counts, is_playable } = workshop.pack;
  const bound = (name, value = plan[name]) => ({
    value: String(value),
    oninput: (event) => (plan[name] = event.target.value),
  });
  return h(
    "form.plan",
    { onsubmit: start },
    h("h1", "A balance study"),
    h("p.hint", "Greedy bots play the pack, unsaved edits included."),
    h(
      "label",
      "Players",
      h(
        "select",
        bound("players", playerCount()),
        player_counts.map((count) => h("option", count)),
      ),
    ),
    h(
      "label",
      "Games",
      h("input", { ...bound("games"), type: "number", min: 2, max: 100000, required: true }),
    ),
    unsavedCount() > 0 &&
      h(
        "label.ticked",
        h("input", {
          type: "checkbox",
          checked: plan.compare,
          onchange: () => (plan.compare = !plan.compare),
        }),
        "Compare with the saved pack",
      ),
    h(
      "button.primary",
      { disabled: !is_playable || Boolean(job.status?.is_running) },
      icon("chart"),
      "Run the study",
    ),
    objection(!job.status?.lacks_a_report && job.status?.message),
    showsReport() &&
      h(
        "a.button",
        { href: withKey("api/study/report"), download: "balance.html" },
        icon("download"),
        "Download the report",
      ),
  );
}

function reportWithItsAge({ time, fingerprint }) {
  const made = new Date(time).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
  const isStale = !fingerprint || fingerprint !== workshop.pack.fingerprint;
  return h(
    "section.report",
    h(
      "p.report-age",
      { class: { stale: isStale || job.status.lacks_a_report }, role: "status" },
      job.status.lacks_a_report ? "This report is of an earlier study, made on " : "This report was made on ",
      h("time", { datetime: time }, made),
      ". ",
      isStale && h("b", `The pack ${fingerprint ? "has" : "may have"} changed since. Run the study again.`),
    ),
    h("iframe", {
      key: time,
      title: "The report",
      src: withKey(`api/study/report?${new URLSearchParams({ time })}`),
    }),
  );
}

function outcome() {
  if (!job.status) return null;
  const { is_running, report } = job.status;
  if (is_running) return gamesPlayed(job);
  if (showsReport()) return reportWithItsAge(report);
  if (job.status.lacks_a_report) {
    return h(
      ".empty",
      h("h2", "This study has no result"),
      objection(job.status.message),
      report && h("button", { onclick: () => (showsEarlierReport = true) }, "Show the earlier report"),
    );
  }
  return h(
    ".empty",
    icon("chart"),
    h("h2", "How does it play?"),
    h("p", "A study shows the scores, each seat's chances, and how each tile is bid for and used."),
    h("p", "To learn whether one tile is fair, open it and press Measure."),
  );
}

export const balancePage = {
  ...workshopPage,
  enter() {
    job.isWatched = true;
    showsEarlierReport = false;
    job.ask();
  },
  leave: () => (job.isWatched = false),
  draw: () => [problemsBanner(), h("main.balance", planForm(), outcome())],
};

// The whole pack: the verdicts on it, or a study with what to play, how far it has got, and its report.

import { h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";
import { gamesPlayed, serverJob } from "../../page/job.js";
import { objection } from "../../page/notices.js";
import { reportButton } from "../../page/report_button.js";
import { withKey } from "../../page/studio_key.js";
import { settled, unsavedCount, workshop } from "../pack.js";
import { problemsBanner } from "../problems.js";
import { workshopPage } from "../saving.js";
import { hasMeasuredPack, measure, measurePanel, recallMeasure } from "../tiles/measure.js";

const USUAL_PLAYERS = 4;

const plan = { players: null, games: "200", compare: false };
const job = serverJob("/study");
let showsEarlierReport;
let prefersStudy = false;

const showsVerdicts = () => hasMeasuredPack() && !prefersStudy;

function playerCount() {
  const counts = workshop.pack.player_counts;
  return [Number(plan.players), USUAL_PLAYERS].find((count) => counts.includes(count)) ?? counts[0];
}

async function start() {
  job.status = null;
  prefersStudy = true;
  showsEarlierReport = false;
  await settled();
  const compare = plan.compare && unsavedCount() > 0;
  await job.start({ players: playerCount(), games: Math.round(Number(plan.games)), compare });
}

const showsReport = () =>
  Boolean(job.status?.report) && !job.status.is_running && (!job.status.lacks_a_report || showsEarlierReport);

function measureControls() {
  function measurePack() {
    prefersStudy = false;
    measure();
  }
  return [
    h("h1", "Is it fair?"),
    h("p.hint", "Bots judge the game, and all that the pack adds or changes, unsaved edits included."),
    h(
      "button.primary",
      { type: "button", disabled: !workshop.pack.is_playable, onclick: measurePack },
      icon("chart"),
      "Measure the pack",
    ),
    hasMeasuredPack() &&
      (job.status?.report || job.status?.lacks_a_report) &&
      h(
        "button",
        { type: "button", onclick: () => (prefersStudy = !prefersStudy) },
        prefersStudy ? "Show the verdicts" : "Show the study",
      ),
  ];
}

function planForm() {
  const { player_counts, is_playable } = workshop.pack;
  const bound = (name, value = plan[name]) => ({
    value: String(value),
    oninput: (event) => (plan[name] = event.target.value),
  });
  return h(
    "form.plan",
    { onsubmit: start },
    measureControls(),
    h("h2", "How does it play?"),
    h("p.hint", "A study describes the games of greedy bots."),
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
      "button",
      { disabled: !is_playable || Boolean(job.status?.is_running) },
      icon("chart"),
      "Run the study",
    ),
    objection(!job.status?.lacks_a_report && job.status?.message),
    showsReport() && reportButton("/study/report", "balance.html"),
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
  if (showsVerdicts()) return h(".verdicts", measurePanel());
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
    h("h2", "Nothing is measured yet"),
    h("p", "Measure says what is too strong or too weak, and which number would mend it."),
    h("p", "A study shows the scores, each seat's chances, and how each tile is bid for and used."),
  );
}

export const balancePage = {
  ...workshopPage,
  enter() {
    job.isWatched = true;
    showsEarlierReport = false;
    job.ask();
    recallMeasure();
  },
  leave: () => (job.isWatched = false),
  draw: () => [problemsBanner(), h("main.balance", planForm(), outcome())],
};

// The pack's scenario tests, run on opening the page and again whenever the pack changes.

import { h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";
import { attempt, call } from "../../page/server.js";
import { capital, counted } from "../../page/words.js";
import { record, resumeButton } from "../../recorder/page.js";
import { settled, workshop } from "../pack.js";
import { placeOf, problemsBanner } from "../problems.js";
import { workshopPage } from "../saving.js";

let results, shipped, testedRevision;

async function run() {
  const { revision } = workshop.pack;
  testedRevision = revision;
  results = null;
  await settled();
  if (!workshop.pack.is_playable) return;
  await attempt(async () => {
    const answer = await call("POST", "/pack/test");
    if (revision === testedRevision) ({ tests: results, borrowed_from: shipped } = answer);
  });
}

function result({ name, passed, diagnostics }) {
  return h(
    "li",
    { class: { failed: !passed } },
    icon(passed ? "tick" : "close"),
    h(
      "div",
      h("b", capital(name)),
      diagnostics.map((each) => [
        h("p", `${capital(each.message)} (${placeOf(each)})`),
        each.help && h("pre", each.help),
      ]),
    ),
  );
}

function outcome() {
  if (!results)
    return [
      h("h1", workshop.pack.is_playable ? "Running the tests…" : "The tests wait for the pack to be mended"),
    ];
  if (!results.length) {
    return [
      h("h1", "This pack has no tests yet"),
      h("p", "A test is a table, some moves, and what must be true after them. Record one, and it runs here."),
    ];
  }
  const failed = results.filter(({ passed }) => !passed).length;
  const heading = failed
    ? `${failed} of ${counted(results.length, "test")} failed`
    : `${counted(results.length, "test")} passed`;
  const borrowed =
    shipped &&
    h("p.hint", `These are the tests of ${shipped}, run on your variant, which has none of its own yet.`);
  return [
    h("h1", heading),
    borrowed,
    h("ul.results", results.toSorted((a, b) => a.passed - b.passed).map(result)),
  ];
}

const recordingButtons = () =>
  h(
    ".recording-buttons",
    h("button.primary", { disabled: !workshop.pack.is_playable, onclick: () => record(null) }, "Record a test"),
    resumeButton(),
    h("span.hint", "Or start from any moment of a game: at its table, press the tick in the top bar."),
  );

function draw() {
  if (testedRevision !== workshop.pack.revision) run();
  const report = h("section.card", { "aria-live": "polite" }, outcome());
  return [problemsBanner(), h("main.tests", recordingButtons(), report)];
}

export const testsPage = { ...workshopPage, enter: () => (testedRevision = null), draw };

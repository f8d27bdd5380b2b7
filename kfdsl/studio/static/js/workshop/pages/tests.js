// The pack's scenario tests, run on opening the page and again whenever the pack changes.

import { h } from "../../page/dom.js";
import { icon, iconButton } from "../../page/icons.js";
import { tell } from "../../page/notices.js";
import { attempt, call } from "../../page/server.js";
import { capital, counted } from "../../page/words.js";
import { record, resumeButton } from "../../recorder/page.js";
import { askFor, removeButton, restoreButtons } from "../forms/entries.js";
import { post, settled, workshop } from "../pack.js";
import { placeOf, problemsBanner } from "../problems.js";
import { workshopPage } from "../saving.js";

const LONGEST_TEST_NAME = 200;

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

function askForName({ id, name }) {
  const submit = (answers) => post("/rename-test", { test: id, name: answers.name });
  askFor({ heading: "Rename the test", action: "Rename", name, longest: LONGEST_TEST_NAME, submit });
}

async function update({ id }) {
  const answer = await post("/update-test", { test: id });
  if (answer) tell(answer.result.map(([old, now]) => `“${old}” is now “${now}”`).join(", "));
}

function actions(test) {
  const { id, name, diagnostics } = test;
  const title = "Let its checks say what happens now";
  return h(
    ".actions",
    diagnostics[0]?.code === "test-failed" &&
      h("button", { "aria-label": `Update ${name}`, title, onclick: () => update(test) }, "Update"),
    iconButton("pencil", `Rename ${name}`, () => askForName(test)),
    removeButton(["tests", id], name),
  );
}

function result(test) {
  const { name, passed, diagnostics } = test;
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
    !shipped && actions(test),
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
  const report = h("section.card", { "aria-live": "polite" }, outcome(), restoreButtons("tests"));
  return [problemsBanner(), h("main.tests", recordingButtons(), report)];
}

export const testsPage = { ...workshopPage, enter: () => (testedRevision = null), draw };

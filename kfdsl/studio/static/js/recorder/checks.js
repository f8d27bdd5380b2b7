// The dialog that ends a recording: tick the checks, read the test that they give, and add it to the pack.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { objection, tell } from "../page/notices.js";
import { attempt, call, Refusal } from "../page/server.js";
import { newStep, post } from "../workshop/pack.js";
import { ask, keep, recorder } from "./recording.js";

export async function openChecks() {
  const offered = await attempt(() => ask("/checks"));
  if (!offered) return;
  const form = { ticked: new Set(), shorten: true, name: "", written: null, reason: null, version: 0 };
  const group = (legend, isNew) => {
    const checks = offered.checks.filter(({ is_new }) => is_new === isNew);
    return checks.length > 0 && h("fieldset", h("legend", legend), checks.map(box));
  };
  const box = ({ text }) =>
    tickBox(text, form.ticked.has(text), () => {
      if (!form.ticked.delete(text)) form.ticked.add(text);
      write(form);
    });
  function onShorten() {
    form.shorten = !form.shorten;
    write(form);
  }
  const name = { required: true, maxlength: 200, placeholder: "what the test shows" };
  openDialog(() => ({
    title: "Tick what must be true",
    kind: "checks",
    body: [
      h(".ticks", group("Made true by the moves", true), group("True before them too", false)),
      h(
        ".written",
        h("label", "Name", h("input", { ...name, value: form.name, oninput: ({ target }) => (form.name = target.value) })),
        recorder.recording.lead_in && tickBox("Leave out what the checks do not need", form.shorten, onShorten),
        objection(form.reason),
        h("pre", { tabindex: 0 }, form.written?.text ?? (form.ticked.size && !form.reason ? "Writing the test…" : "")),
      ),
    ],
    actions: [cancelButton("Back to the table"), h("button.primary", { disabled: !form.written }, "Add the test")],
    submit: () => form.written && add(form),
  }));
}

const tickBox = (label, checked, onchange) =>
  h("label.tick", { key: label }, h("input", { type: "checkbox", checked, onchange }), label);

/** Gives the answer, or puts the reason for a refusal into the form. */
async function answerTo(form, request) {
  const { version } = form;
  try {
    return await request;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (version === form.version) form.reason = error.message;
  } finally {
    redraw();
  }
}

async function write(form) {
  const version = ++form.version;
  Object.assign(form, { written: null, reason: null });
  if (!form.ticked.size) return;
  const written = await answerTo(form, ask("/test", { ticked: [...form.ticked], shorten: form.shorten }));
  if (version === form.version) form.written = written;
  redraw();
}

async function add(form) {
  const { test } = form.written;
  const free = await answerTo(form, call("POST", "/recorder/name", { name: form.name }));
  if (!free || !(await post("/edits", { address: ["tests", free.name], value: test, step: newStep() }))) return;
  addEventListener("hashchange", () => tell("The test is in the pack, but not saved yet"), { once: true });
  addEventListener("hashchange", () => keep(null), { once: true });
  location.hash = "#/tests";
}

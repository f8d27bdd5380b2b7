// The pack, as the server last showed it. Edits go out one at a time and in order, as they are typed.

import { redraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { attempt, call, connection } from "../page/server.js";

const POLL_MS = 1000;

export const workshop = { pack: null };

const unsent = new Map(); // by address
let queue = Promise.resolve();

export const keyOf = (address) => address.join("\n");
export const isWithin = (address, outer) => outer.every((key, index) => address[index] === key);
export const tileCalled = (id) => workshop.pack.tiles.find((tile) => tile.id === id);
export const isSending = () => unsent.size > 0;

function shownValue([section, id, ...field]) {
  const { rules, params } = workshop.pack;
  if (section === "rules") return rules.find((rule) => rule.id === id).value;
  if (section === "params") return params.find((param) => param.id === id)?.value ?? null;
  return field.reduce((fields, key) => fields?.[key], tileCalled(id)?.fields) ?? null;
}

export const valueAt = (address) =>
  unsent.has(keyOf(address)) ? unsent.get(keyOf(address)).value : shownValue(address);

function enqueue(task) {
  return (queue = queue.then(task, task));
}

async function ask(method, path, body) {
  const answer = await attempt(() => call(method, `/pack${path}`, body));
  take(answer);
  return answer;
}

/** An answer holds the pack only if that has changed. */
function take(answer) {
  if (!answer?.tiles) return;
  workshop.pack = answer;
  redraw();
}

export const post = (path, body) => enqueue(() => ask("POST", path, body));

/** Resolves when the server has every edit made so far. */
export const settled = () => enqueue(() => {});

export function edit(address, value) {
  unsent.set(keyOf(address), { address, value });
  redraw();
  return enqueue(sendEdits);
}

async function sendEdits() {
  for (const [key, change] of [...unsent]) {
    await ask("POST", "/edits", { ...change, seen: shownValue(change.address) });
    if (connection.isLost) return;
    if (unsent.get(key) === change) unsent.delete(key);
  }
  redraw();
}

export async function watchPack() {
  await enqueue(async () => {
    if (isSending()) return sendEdits();
    try {
      const answer = await call("GET", `/pack?known=${workshop.pack?.revision ?? ""}`);
      take(answer);
    } catch (error) {
      if (!connection.isLost) tell(error.message, "refusal");
    }
  });
  setTimeout(watchPack, POLL_MS);
}

addEventListener("beforeunload", (event) => isSending() && event.preventDefault());

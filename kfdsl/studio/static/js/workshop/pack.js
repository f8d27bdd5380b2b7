// The pack, as the server last showed it. Edits go out one at a time and in order.

import { redraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { attempt, call, connection } from "../page/server.js";

const POLL_MS = 1000;
const PAUSE_MS = 400; // in the typing, before the whole pack is checked

/** `forms` has the keys of each part of a pack. `preview` is of the tile that is being typed in. */
export const workshop = { pack: null, forms: null, icons: [], preview: null };

const unsent = new Map(); // by address
let queue = Promise.resolve();
let tilesById, pause, tileToPreview, isPreviewing;

export const keyOf = (address) => address.join("\n");
export const isWithin = (address, outer) => outer.every((key, index) => address[index] === key);
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const tileCalled = (id) => tilesById.get(id);
export const isSending = () => unsent.size > 0;
export const unsavedCount = () => workshop.pack.edits.length + workshop.pack.drafts.length;

/** Edits with the same step are undone together. */
export const newStep = () => String(Math.random());

const isMap = (value) => value?.constructor === Object;
const inside = (value, keys) =>
  keys.reduce((outer, key) => (isMap(outer) && Object.hasOwn(outer, key) ? outer[key] : null), value) ?? null;

function shownValue(address) {
  const [section, id, ...field] = address;
  return section === "tiles" ? inside(tileCalled(id)?.fields, field) : inside(workshop.pack.values, address);
}

export const valueAt = (address) =>
  unsent.has(keyOf(address)) ? unsent.get(keyOf(address)).value : shownValue(address);

/** The names in the map at an address. */
export const namesAt = (address) => (isMap(valueAt(address)) ? Object.keys(valueAt(address)) : []);

/** What the parents have there: null if nothing, and undefined if they lack the tile or piece itself. */
export function inheritedAt(address) {
  const [section, id, ...field] = address;
  if (section === "tiles") {
    const tile = tileCalled(id);
    return !tile || tile.origin === "new" ? undefined : inside(tile.inherited ?? tile.fields, field);
  }
  const hasOwner = section === "rules" || inside(workshop.pack.inherited, address.slice(0, 2)) !== null;
  return hasOwner ? inside(workshop.pack.inherited, address) : undefined;
}

function enqueue(task) {
  queue = queue.then(task, task);
  return queue;
}

/** For a task that has its turn in the queue already. */
export async function ask(path, body) {
  const answer = await attempt(() => call("POST", `/pack${path}`, body));
  take(answer);
  return answer;
}

/** An answer holds the pack only if that has changed. */
function take(answer) {
  if (!answer?.tiles) return;
  workshop.pack = answer;
  tilesById = new Map(answer.tiles.map((tile) => [tile.id, tile]));
  if (!isSending()) workshop.preview = null;
  redraw();
}

/** Resolves when the server has every edit made so far. */
export const settled = () => enqueue(sendEdits);

export function post(path, body) {
  settled();
  return enqueue(() => ask(path, body));
}

export function edit(address, value, step = newStep()) {
  sendLater(address, value, () => ask("/edits", { address, value, step, seen: shownValue(address) }));
  if (address[0] !== "tiles") return settled();
  showPreview(address[1]);
}

/** `send` is called when the typing pauses, unless another value comes for the address before that. */
export function sendLater(address, value, send) {
  unsent.delete(keyOf(address));
  unsent.set(keyOf(address), { address, value, send });
  clearTimeout(pause);
  pause = setTimeout(settled, PAUSE_MS);
  redraw();
}

async function sendEdits() {
  clearTimeout(pause);
  pause = null;
  for (const [key, change] of [...unsent]) {
    await change.send();
    if (connection.isLost) return;
    if (unsent.get(key) === change) unsent.delete(key);
  }
  // While the pack has an error, the preview has the last picture of the tile that had none.
  if (!isSending() && workshop.preview) {
    workshop.preview = workshop.pack.is_playable ? null : { ...workshop.preview, diagnostics: null };
  }
  redraw();
}

/** One request at a time, always with the latest text, and apart from the queue. */
async function showPreview(id) {
  tileToPreview = id;
  if (isPreviewing) return;
  isPreviewing = true;
  while (tileToPreview) {
    const tile = tileToPreview;
    tileToPreview = null;
    const changes = [...unsent.values()].filter(({ address }) => isWithin(address, ["tiles", tile]));
    const answer = await call("POST", "/pack/preview", { tile, changes }).catch(() => null);
    if (answer && isSending()) {
      const earlier = workshop.preview?.tile === tile ? workshop.preview.card : null;
      workshop.preview = { tile, diagnostics: answer.diagnostics, card: answer.card ?? earlier };
      redraw();
    }
  }
  isPreviewing = false;
}

export async function watchPack() {
  await enqueue(async () => {
    if (isSending()) return pause || sendEdits();
    try {
      if (!workshop.forms) Object.assign(workshop, await call("GET", "/pack/forms"));
      take(await call("GET", `/pack?known=${workshop.pack?.revision ?? ""}`));
    } catch (error) {
      if (!connection.isLost) tell(error.message, "refusal");
    }
  });
  setTimeout(watchPack, POLL_MS);
}

/** Gives a function that gives the answer to a question, and asks again whenever the pack changes. */
export function following() {
  let asked, answered, answer;
  return (path) => {
    const question = `${workshop.pack.revision} ${path}`;
    if (question !== asked) {
      asked = question;
      attempt(async () => {
        const fresh = await call("GET", `/pack${path}`);
        if (asked === question) [answered, answer] = [path, fresh];
      });
    }
    return answered === path ? answer : null;
  };
}

addEventListener("focusout", () => isSending() && settled());
addEventListener("beforeunload", (event) => isSending() && event.preventDefault());

// The pack, as the server last showed it. Edits go out one at a time and in order.

import { redraw } from "../page/dom.js";
import { tell } from "../page/notices.js";
import { recall, remember } from "../page/remembered.js";
import { attempt, call, connection } from "../page/server.js";

const POLL_MS = 1000;
const PAUSE_MS = 400; // in the typing, before the whole pack is checked

/**
 * `forms` has the keys of each part of a pack. `preview` is of the tile that is being typed in.
 * `renamed` has the old and the new id of a tile that the last change gave another.
 * `waiting` has what was typed for a pack that the studio no longer has open.
 */
export const workshop = { pack: null, forms: null, icons: [], preview: null, renamed: null, waiting: null };

const unsent = new Map(); // by address
let queue = Promise.resolve();
let tilesById, pause, tileToPreview, isPreviewing;

export const keyOf = (address) => address.join("\n");
export const isWithin = (address, outer) => outer.every((key, index) => address[index] === key);
export const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const tileCalled = (id) => tilesById.get(id);
export const removedFrom = (section) => workshop.pack.removed.filter((each) => each.section === section);
export const isSending = () => unsent.size > 0;
export const unsavedCount = () => workshop.pack.edits.length || workshop.pack.drafts.length;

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

/** A change names its pack, since the studio may have been started again with another. */
async function ask(path, body, pack = workshop.pack.path) {
  const query = `${path.includes("?") ? "&" : "?"}${new URLSearchParams({ pack })}`;
  const answer = await attempt(() => call("POST", `/pack${path}${query}`, body));
  take(answer);
  return answer;
}

/** An answer holds the pack only if that has changed. */
function take(answer) {
  if (!answer?.tiles) return;
  const before = workshop.pack;
  if (before && before.path !== answer.path && isSending()) {
    workshop.waiting = { path: before.path, edits: keepUnsent() };
    unsent.clear();
  }
  workshop.pack = answer;
  tilesById = new Map(answer.tiles.map((tile) => [tile.id, tile]));
  workshop.renamed = before && renaming(before, answer);
  if (answer.is_readable) takeUpKept();
  if (!isSending()) workshop.preview = null;
  redraw();
}

function renaming(...packs) {
  const [before, after] = packs.map(({ tiles }) => tiles.filter(({ origin }) => origin === "new").map(({ id }) => id));
  const changed = [before.filter((id) => !after.includes(id)), after.filter((id) => !before.includes(id))];
  return changed.every((ids) => ids.length === 1) ? changed.flat() : null;
}

const storeOf = ({ path }) => `unsent ${path}`;

/** Puts what the studio cannot take now into the browser's storage, which outlasts this page. */
function keepUnsent() {
  const edits = [...unsent.values()].map(({ address, value, request }) => ({ address, value, request: request() }));
  const earlier = recall(storeOf(workshop.pack), []).filter(({ address }) => !unsent.has(keyOf(address)));
  remember(storeOf(workshop.pack), [...earlier, ...edits]);
  return edits;
}

function takeUpKept() {
  const kept = recall(storeOf(workshop.pack), []);
  if (kept.length) remember(storeOf(workshop.pack), []);
  if (workshop.waiting?.path === workshop.pack.path) workshop.waiting = null;
  for (const { address, value, request } of kept) {
    if (!unsent.has(keyOf(address))) sendLater(address, value, () => request);
  }
}

/** Resolves when the server has every edit made so far. */
export const settled = () => enqueue(sendEdits);

export function post(path, body) {
  const pack = workshop.pack.path;
  settled();
  return enqueue(() => ask(path, body, pack));
}

export function edit(address, value, step = newStep()) {
  sendLater(address, value, () => ["/edits", { address, value, step, seen: shownValue(address) }]);
  if (address[0] !== "tiles") return settled();
  showPreview(address[1]);
}

/**
 * `request` gives the path and the body that are sent when the typing pauses, unless another value comes for the
 * address before that. `onTaken` is called once the studio has it.
 */
export function sendLater(address, value, request, onTaken) {
  unsent.delete(keyOf(address));
  unsent.set(keyOf(address), { address, value, request, onTaken });
  clearTimeout(pause);
  pause = setTimeout(settled, PAUSE_MS);
  redraw();
}

async function sendEdits() {
  clearTimeout(pause);
  pause = null;
  for (const [key, change] of [...unsent]) {
    if (await ask(...change.request())) change.onTaken?.();
    else if (await mustWait()) return;
    if (unsent.get(key) === change) unsent.delete(key);
  }
  // While the pack has an error, the preview has the last picture of the tile that had none.
  if (!isSending() && workshop.preview) {
    workshop.preview = workshop.pack.is_playable ? null : { ...workshop.preview, diagnostics: null };
  }
  redraw();
}

/** Whether an edit failed only because the studio is away, has another pack, or cannot read this one just now. */
async function mustWait() {
  const [{ path }, wasLost] = [workshop.pack, connection.isLost];
  take(await call("GET", "/pack").catch(() => null));
  const isJustBack = wasLost && !connection.isLost;
  if (workshop.pack.path !== path || isJustBack) return true;
  if (!connection.isLost && workshop.pack.is_readable) return false;
  keepUnsent();
  if (!connection.isLost) unsent.clear();
  return true;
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
    // A slow answer comes after the edit was taken. It still has the only picture of words that await their repair.
    const isStillTyped = changes.every(({ address, value }) => isSame(valueAt(address), value));
    if (answer && (isSending() || (isStillTyped && !workshop.pack.is_playable))) {
      const earlier = workshop.preview?.tile === tile ? workshop.preview.card : null;
      workshop.preview = { tile, diagnostics: isSending() ? answer.diagnostics : null, card: answer.card ?? earlier };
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

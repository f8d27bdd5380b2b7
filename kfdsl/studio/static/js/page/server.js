// Calls to the studio's server. A refusal becomes an error whose message is meant for the designer.

import { redraw } from "./dom.js";
import { tell } from "./notices.js";
import { fetchWithKey } from "./studio_key.js";

const DOWNLOAD_MS = 60_000; // for the browser to start on a file

export class Refusal extends Error {}

export class Unreachable extends Refusal {}

/** The page `isLost` while the studio is not running, and while it `needsKey` that the page does not have. */
export const connection = { isLost: false, needsKey: false };

export async function call(method, path, body) {
  return answerOf(await request(method, path, body));
}

async function request(method, path, body) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  let response;
  try {
    response = await fetchWithKey(`api${path}`, { method, headers, body: isFile ? body : JSON.stringify(body) });
  } catch {
    setConnection(true, false);
    throw new Unreachable("The studio is not running.");
  }
  setConnection(!response, !response);
  if (!response) throw new Unreachable("This page needs the studio's link.");
  if (!response.ok) throw new Refusal((await answerOf(response)).message);
  return response;
}

/** Let the browser keep a blob as a file of this name. */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** Let the browser keep what the server sends, under `name` or else the server's. A body is posted. */
export async function download(path, body, name) {
  const response = await request(body ? "POST" : "GET", path, body || undefined);
  name ??= decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  saveFile(await response.blob(), name);
  return { name, remark: decodeURIComponent(response.headers.get("Kfdsl-Remark") ?? "") };
}

const answerOf = (response) => response.json().catch(() => ({ message: "The studio could not do that." }));

function setConnection(isLost, needsKey) {
  if (connection.isLost !== isLost || connection.needsKey !== needsKey) redraw();
  Object.assign(connection, { isLost, needsKey });
}

/** Run a task that calls the server, show a refusal, and redraw. */
export async function attempt(task) {
  try {
    return await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (!(error instanceof Unreachable)) tell(error.message, "refusal");
  } finally {
    redraw();
  }
}

// Calls to the studio's server. A refusal becomes an error whose message is meant for the designer.

import { redraw } from "./dom.js";
import { tell } from "./notices.js";

const DOWNLOAD_MS = 60_000; // for the browser to start on a file

export class Refusal extends Error {}

export class Unreachable extends Refusal {}

export const connection = { isLost: false };

export async function call(method, path, body) {
  let response;
  try {
    const isFile = body instanceof Blob;
    const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
    response = await fetch(`/api${path}`, { method, headers, body: isFile ? body : JSON.stringify(body) });
  } catch {
    setLost(true);
    throw new Unreachable("The studio is not running.");
  }
  setLost(false);
  const answer = await answerOf(response);
  if (!response.ok) throw new Refusal(answer.message);
  return answer;
}

/** Let the browser keep what the server sends, under the name that the server gives. A body is posted. */
export async function download(path, body) {
  const headers = { "Content-Type": "application/json" };
  const request = body && { method: "POST", headers, body: JSON.stringify(body) };
  const response = await fetch(`/api${path}`, request).catch(() => null);
  setLost(!response);
  if (!response) throw new Unreachable("The studio is not running.");
  if (!response.ok) throw new Refusal((await answerOf(response)).message);
  const link = document.createElement("a");
  link.download = decodeURIComponent(response.headers.get("Content-Disposition").split("''")[1]);
  link.href = URL.createObjectURL(await response.blob());
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
  return { name: link.download, remark: decodeURIComponent(response.headers.get("Kfdsl-Remark") ?? "") };
}

const answerOf = (response) => response.json().catch(() => ({ message: "The studio could not do that." }));

function setLost(isLost) {
  if (connection.isLost !== isLost) redraw();
  connection.isLost = isLost;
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

// The WebSocket to the host, which comes back by itself. The key is sent in its first message, and nowhere else.

import { redraw } from "../page/dom.js";
import { Refusal, Unreachable } from "../page/server.js";

const BAD_LINK = 4001;
const RETRY_MS = { first: 400, most: 10_000 };
const HEARTBEAT_MS = 25_000;
const PATIENCE_MS = 15_000;
const SPACING_MS = 55; // keeps within the host's limit of 20 messages a second

export const socket = { trouble: null, isRefused: false };

const unanswered = new Map();
let wire, receive, retryTimer;
let [isWelcome, failures, lastId, nextSendAt] = [false, 0, 0, 0];

/** `onMessage` gets all but the answers to requests. */
export function connect(onMessage) {
  receive = onMessage;
  open();
  setInterval(() => isWelcome && checkWire(), HEARTBEAT_MS);
  addEventListener("online", checkWire);
  addEventListener("visibilitychange", () => document.hidden || checkWire());
}

function open() {
  clearTimeout(retryTimer);
  wire = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  wire.onopen = () => wire.send(JSON.stringify({ key: location.hash.slice(1) }));
  wire.onmessage = ({ data }) => read(JSON.parse(data));
  wire.onclose = lose;
  retryTimer = setTimeout(lose, 2 * PATIENCE_MS);
}

function read(message) {
  if (message.welcome) {
    clearTimeout(retryTimer);
    [isWelcome, failures, socket.trouble] = [true, 0, null];
  }
  const asked = unanswered.get(message.id);
  unanswered.delete(message.id);
  if (!asked) receive(message);
  else if (message.answer) asked.resolve(message.answer);
  else asked.reject(new Refusal(message.message));
  redraw();
}

function lose({ code, reason } = {}) {
  if (!wire) return;
  wire.onopen = wire.onmessage = wire.onclose = null;
  wire.close();
  [wire, isWelcome] = [null, false];
  Object.assign(socket, { trouble: reason || "the host cannot be reached", isRefused: code === BAD_LINK });
  for (const { reject } of unanswered.values()) reject(new Unreachable(socket.trouble));
  unanswered.clear();
  clearTimeout(retryTimer);
  // At random, so that the pages of a restarted host do not all come back at once.
  const delay = Math.min(RETRY_MS.first * 2 ** failures++, RETRY_MS.most) * (0.5 + Math.random() / 2);
  if (!socket.isRefused) retryTimer = setTimeout(open, delay);
  redraw();
}

/** A phone that slept or changed its network may not have been told that the wire is dead. */
function checkWire() {
  if (!wire && !socket.isRefused) open();
  if (!isWelcome) return;
  const timer = setTimeout(lose, PATIENCE_MS);
  const stop = () => clearTimeout(timer);
  request("ping").then(stop, stop);
}

/** Nothing is sent twice: after a break, the page is shown whether its move was made. */
export async function request(what, fields = {}) {
  const delay = nextSendAt - performance.now();
  nextSendAt = performance.now() + Math.max(0, delay) + SPACING_MS;
  if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
  if (!isWelcome) throw new Unreachable("the host cannot be reached");
  const id = ++lastId;
  wire.send(JSON.stringify({ id, do: what, ...fields }));
  return new Promise((resolve, reject) => unanswered.set(id, { resolve, reject }));
}

// @ts-check
// The way to a table in the studio: one HTTP call at a time, each with what the window last showed.

import { redraw } from "../page/dom.js";
import { attempt, call, Refusal, Unreachable } from "../page/server.js";
import { receive } from "./client.js";
import { game } from "./game.js";

/** @import { Transport } from "./client.js" */
/** @import { Answer, TableMessage } from "./protocol.js" */

const RETRY_MS = 2000;

/** @type {{address: string, seat: number | null, log_mark: string} | null} */
let opened = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let timer = 0;

/**
 * @param {object} body Without a request in it, it asks for the view.
 * @returns {Promise<Answer>}
 */
function post(body, path = "") {
  const table = opened;
  const answer = queue.then(async () => {
    if (!table) throw new Unreachable();
    const { address, ...state } = table;
    /** @type {TableMessage} */
    const message = await call("POST", address + path, { ...state, ...body }).catch((error) => {
      if (error instanceof Unreachable && table === opened) retry(() => attempt(() => post({})));
      throw error;
    });
    if (table !== opened) throw new Unreachable();
    if (message.view) Object.assign(table, { seat: message.view.viewer, log_mark: message.view.log_mark });
    receive(message);
    if (!message.answer) throw new Refusal(message.message);
    return message.answer;
  });
  queue = answer.catch(() => {});
  return answer;
}

/** @param {() => unknown} again */
function retry(again) {
  clearTimeout(timer);
  timer = setTimeout(again, RETRY_MS);
}

/** @param {string} id */
async function open(id) {
  const table = { address: `/games/${encodeURIComponent(id)}`, seat: null, log_mark: "" };
  [opened, queue] = [table, Promise.resolve()];
  try {
    const pack = await call("GET", `${table.address}/pack`);
    if (table !== opened) return;
    game.pack = { ...pack, address: `api${table.address}` };
    await post({});
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (table !== opened) return;
    if (error instanceof Unreachable) retry(() => open(id));
    else Object.assign(game, { error: error.message });
    redraw();
  }
}

/** @type {Transport} */
export const studioTransport = {
  lobby: "#/play",
  open,
  close() {
    clearTimeout(timer);
    opened = null;
  },
  request: (request) => post({ request }),
  claim: (seat) => post({ seat }),
  advance: (decision, hurry) => post({ decision, hurry }, "/advance"),
};

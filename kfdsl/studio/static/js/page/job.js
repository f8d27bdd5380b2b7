// Long work on the server, which the page starts, asks after and may stop.

import { h } from "./dom.js";
import { attempt, call } from "./server.js";
import { counted } from "./words.js";

const POLL_MS = 400;

/** `status` is the server's last answer. It is asked for again while the work runs and `isWatched`. */
export function serverJob(root, onAnswer) {
  let timer;
  const job = {
    status: null,
    isWatched: true,
    async ask(method = "GET", path = "", body = undefined) {
      const before = job.status;
      await attempt(async () => (job.status = await call(method, `${root}${path}`, body)));
      onAnswer?.(before);
      clearTimeout(timer);
      if (job.status?.is_running && job.isWatched) timer = setTimeout(() => job.ask(), POLL_MS);
    },
    start: (body) => job.ask("POST", "", body),
    stop: () => job.ask("POST", "/stop"),
  };
  return job;
}

export function gamesPlayed(job) {
  const { done, total } = job.status;
  return h(
    ".empty",
    h("h2", `${done.toLocaleString("en")} of ${counted(total, "game")} played`),
    h("progress", { max: total || 1, value: done, "aria-label": "Games played" }),
    h("button", { onclick: job.stop }, "Stop, and report what has finished"),
  );
}

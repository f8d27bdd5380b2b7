// @ts-check
// The questions at the end: how each featured tile felt, and a last remark. A tap is saved at once.

import { openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { objection, tell } from "../page/notices.js";
import { attempt, Refusal } from "../page/server.js";
import { title } from "../page/words.js";
import { game as untypedGame } from "./game.js";
import { playerName, tileName, tilePicture } from "./pictures.js";
import { LONGEST_REMARK } from "./remarks.js";

/** @import { clientOver } from "./client.js" */
/** @import { OpinionView, TableView } from "./protocol.js" */

const game = /** @type {{view: TableView, connection: ReturnType<typeof clientOver>}} */ (
  /** @type {unknown} */ (untypedGame)
);

const FEELINGS = /** @type {const} */ (["weak", "fair", "strong"]);

/**
 * What is typed but not sent, by game, seat and tile. It outlasts the dialog.
 * @type {Record<string, string>}
 */
const drafts = {};

/** A game that is only looked at has no seats to ask, and a test being recorded no table to tell. */
export const canBeAsked = () => game.view.over && game.view.own_seats.length > 0 && "opinion" in game.connection;

/**
 * People who share a window are asked one after another.
 * @param {() => void} onDone
 */
export function askOpinions(onDone, turn = 0) {
  const { featured, own_seats, steps, verdict } = game.view;
  const [seat, next] = own_seats.slice(turn);
  /** @type {OpinionView[]} */
  let opinions = [];
  let reason = "";
  /** @param {string | null} tile */
  const keyOf = (tile) => [location.hash, seat, tile].join(" ");

  /** @param {() => Promise<{opinions?: OpinionView[]}>} request */
  async function send(request) {
    try {
      [opinions, reason] = [(await request()).opinions ?? [], ""];
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reason = error.message;
    }
    redraw();
    return !reason;
  }

  async function submit() {
    for (const tile of [...featured, null].filter((each) => drafts[keyOf(each)]?.trim())) {
      if (!(await send(() => game.connection.remark({ after: steps, tile, text: drafts[keyOf(tile)] }, seat)))) return;
      delete drafts[keyOf(tile)];
      tell("Your remarks are saved with the game");
    }
    if (next === undefined) onDone();
    else askOpinions(onDone, turn + 1);
  }

  /** @param {string | null} tile @param {string} label */
  const box = (tile, label) => ({
    "aria-label": label,
    placeholder: label,
    maxlength: LONGEST_REMARK,
    value: drafts[keyOf(tile)] ?? "",
    /** @param {{target: HTMLInputElement}} event */
    oninput: (event) => (drafts[keyOf(tile)] = event.target.value),
  });

  /** @param {string} tile */
  function question(tile) {
    const given = opinions.find((each) => each.seat === seat && each.tile === tile)?.felt;
    const answers = FEELINGS.map((felt) => {
      const onclick = () => send(() => game.connection.opinion({ tile, felt }, seat));
      return h("button.option", { type: "button", "aria-pressed": felt === given, onclick }, title(felt));
    });
    return h(
      ".question",
      tilePicture(tile, { upgraded: false }),
      h("fieldset", h("legend", `${tileName(tile)} felt`), answers),
      h("textarea", { rows: 1, ...box(tile, `A remark on ${tileName(tile)}`) }),
    );
  }

  attempt(() => send(game.connection.remarks));
  openDialog(() => ({
    title: `${playerName(seat)}, how was it?`,
    kind: "opinions",
    body: [
      h("p", `${verdict[0]}. Your answers go to the designer.`),
      featured.map(question),
      h("textarea", { rows: 2, ...box(null, "A remark on the game") }),
    ],
    actions: [objection(reason), h("button.primary", next === undefined ? "Done" : `Pass to ${playerName(next)}`)],
    submit,
  }));
}

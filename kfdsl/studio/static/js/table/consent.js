// @ts-check
// The banner for an undo that waits for those whom it concerns. In a shared window, each is asked in turn.
// How it ended stays until it is read, as a player may be away meanwhile.

import { h } from "../page/dom.js";
import { listing } from "../page/words.js";
import { answerUndo } from "./game.js";
import { playerName } from "./pictures.js";

let dismissed = "";

/** @param {string | null} outcome */
function outcomeBanner(outcome) {
  if (!outcome) dismissed = "";
  if (!outcome || outcome === dismissed) return null;
  const button = h("button", { onclick: () => (dismissed = outcome) }, "OK");
  return h(".banner.undo-outcome", { role: "status" }, h("p", `${outcome}.`), button);
}

/** @param {import("./protocol.js").TableView} view */
export function consentBanner({ undo_request, undo_outcome, viewer, log }) {
  const outcome = outcomeBanner(undo_outcome);
  if (!undo_request) return outcome;
  const { seat, move, why, waiting, asked } = undo_request;
  const deed = log.find(({ step }) => step === move)?.text;
  const wish = `${seat === viewer ? "You ask" : `${playerName(seat)} asks`} to go back to before move ${move}`;
  const call = asked === null ? `Waiting for ${listing(waiting.map(playerName))}.` : `${playerName(asked)}, do you agree?`;
  return h(
    ".banner.consent",
    { role: "alert" },
    h("p", wish, deed ? `: ${deed}` : ".", ` ${why} `, h("b", call)),
    seat === viewer && h("button", { onclick: () => answerUndo("refuse", seat) }, "Withdraw"),
    asked !== null &&
      h(
        ".consent-answers",
        h("button.primary", { onclick: () => answerUndo("agree", asked) }, "Agree"),
        h("button", { onclick: () => answerUndo("refuse", asked) }, "Refuse"),
      ),
  );
}

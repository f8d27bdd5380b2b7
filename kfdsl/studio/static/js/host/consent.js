// The banner for an undo that waits for those whom it affects.

import { h } from "../page/dom.js";
import { attempt } from "../page/server.js";
import { listing } from "../page/words.js";
import { game } from "../table/game.js";
import { playerName } from "../table/pictures.js";
import { request } from "./socket.js";

export const consent = { request: null };

export function consentBanner() {
  if (!consent.request || !game.view) return null;
  const { seat, move, undone, waiting } = consent.request;
  const { viewer, log } = game.view;
  const button = (selector, label, answer) =>
    h(selector, { onclick: () => attempt(() => request(answer, { move, undone })) }, label);
  const deed = log.find(({ step }) => step === move)?.text;
  const wish = `${seat === viewer ? "You ask" : `${playerName(seat)} asks`} to go back to before move ${move}`;
  return h(
    ".banner.consent",
    { role: "alert" },
    h("p", wish, deed ? `: ${deed}` : ".", ` Waiting for ${listing(waiting.map(playerName))}.`),
    seat === viewer && button("button", "Withdraw", "refuse"),
    waiting.includes(viewer) && [button("button.primary", "Agree", "agree"), button("button", "Refuse", "refuse")],
  );
}

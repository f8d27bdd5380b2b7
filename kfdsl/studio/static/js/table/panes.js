// On a small screen the table shows one of its parts at a time. A new kind of decision brings up its own.

import { isCompact } from "../page/device.js";
import { h } from "../page/dom.js";
import { game } from "./game.js";

const PANE_OF = { turn: "market", boat: "market", place: "market", transport: "villages", upgrade: "villages" };

let picked = "market";

export const showPane = (pane) => (picked = pane);

export function followPane(before) {
  const { decision, phase, viewer } = game.view;
  const isNewStage = before?.phase !== phase || before.viewer !== viewer;
  const isReplay = before && (before.step < before.steps || game.view.step < game.view.steps);
  if (isNewStage && !isReplay) picked = "market";
  picked = decision?.village != null ? "villages" : (PANE_OF[decision?.kind] ?? picked);
}

const currentPane = () => (picked === "market" && game.view.phase === "villages" ? "villages" : picked);

export const isShown = (pane) => !isCompact() || pane === currentPane();

export function paneTabs() {
  const { phase } = game.view;
  const tab = (pane, label) =>
    h("button", { key: pane, "aria-pressed": isShown(pane), onclick: () => showPane(pane) }, label);
  return h(
    "nav.pane-tabs",
    { "aria-label": "Parts of the table" },
    phase !== "villages" && tab("market", phase === "boats" ? "Boats" : "On offer"),
    tab("villages", "Villages"),
    tab("players", "Players"),
  );
}

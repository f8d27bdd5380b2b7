// Which parts of the table are shown. A small screen shows one at a time, and a new kind of decision brings up
// its own. On a large one, the offer makes way for a village while a decision is about that.

import { isCompact } from "../page/device.js";
import { h } from "../page/dom.js";
import { title } from "../page/words.js";
import { game } from "./game.js";

const PANE_OF = { turn: "market", boat: "market", place: "market" };
const AT_HOME = ["transport", "upgrade"];

let picked = "market";

/** The seat whose village the open decision is about, if it is about one. */
export function villageInQuestion() {
  const { decision, viewer } = game.view;
  return AT_HOME.includes(decision?.kind) ? viewer : (decision?.village ?? null);
}

export const hasVillageTheRoom = () => villageInQuestion() !== null && picked === "villages";

export const showPane = (pane) => (picked = pane);

export function followPane(before) {
  const { decision, phase, viewer } = game.view;
  const isNewStage = before?.phase !== phase || before.viewer !== viewer;
  const isReplay = before && (before.step < before.steps || game.view.step < game.view.steps);
  if (isNewStage && !isReplay) picked = "market";
  picked = villageInQuestion() !== null ? "villages" : (PANE_OF[decision?.kind] ?? picked);
}

const currentPane = () => (picked === "market" && game.view.phase === "villages" ? "villages" : picked);

export const isShown = (pane) => (isCompact() ? pane === currentPane() : pane !== "market" || !hasVillageTheRoom());

export function paneTabs() {
  const { phase, season } = game.view;
  const tab = (pane, label) =>
    h("button", { key: pane, "aria-pressed": isShown(pane), onclick: () => showPane(pane) }, label);
  return h(
    "nav.pane-tabs",
    { "aria-label": "Parts of the table" },
    season && h("span.season", title(season)),
    phase !== "villages" && tab("market", phase === "boats" ? "Boats" : "On offer"),
    tab("villages", "Villages"),
    tab("players", "Players"),
  );
}

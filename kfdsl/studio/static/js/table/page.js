// The table: its parts put together, its tools and its shortcuts.

import { isCompact, isTouch } from "../page/device.js";
import { closeDialog, isDialogOpen, isDialogTypedIn } from "../page/dialog.js";
import { afterRedraw, h } from "../page/dom.js";
import { icon, iconButton } from "../page/icons.js";
import { input } from "../page/keys.js";
import { isEarlyPress, isLocked } from "../page/presses.js";
import { sentence, title } from "../page/words.js";
import { openAllMoves } from "./all_moves.js";
import { followAssigning } from "./assigning.js";
import { briefingPage, isBriefing, openBriefing } from "./briefing.js";
import { rotate } from "./building.js";
import { sharedCards } from "./cards.js";
import { consentBanner } from "./consent.js";
import { hoverCard, readButton } from "./description.js";
import {
  closeGame,
  game,
  isReplaying,
  legalMoves,
  look,
  openGame,
  PACES,
  play,
  setPace,
  undo,
} from "./game.js";
import { log, stepBy } from "./log.js";
import { market } from "./market.js";
import { askOpinions, canBeAsked } from "./opinions.js";
import { followPane, isShown, paneTabs } from "./panes.js";
import { playerName, seatBadge, seatColour } from "./pictures.js";
import { ownScreen, players } from "./players.js";
import { openDecision, openResult, prompt } from "./prompt.js";
import { remarkButton } from "./remarks.js";
import { followDecision, showVillage, villages } from "./villages.js";

const FIRST_STOPS = [
  ".consent .primary",
  ".curtain button",
  ".movable",
  ".gap.fits",
  ".lit .face, .boat.lit, .gate",
  ".answer.primary",
  ".offered-tile .face",
  ".answer",
];

game.onView = (before) => {
  followDecision(before);
  followPane(before);
  followAssigning();
  if (!isDialogTypedIn() && !isBriefing()) openWhatIsDue(before);
};

function openWhatIsDue(before) {
  if (game.view.over && before?.steps !== game.view.steps) {
    if (canBeAsked() && game.view.featured.length) askOpinions(openResult);
    else openResult();
  }
  if (!before || before.step === before.steps) openDecision();
  afterRedraw(restoreFocus);
}

/** When the button that had the focus is gone, the keyboard goes on from the next thing to do. */
function restoreFocus() {
  const { decision, handover, undo_request } = game.view;
  const isLost = document.activeElement === document.body || document.activeElement.disabled;
  const isMisplaced = decision?.kind !== "turn" && !document.activeElement.closest(".replay, .tools");
  if (!input.isKeyboard || isDialogOpen() || (!decision && handover === null && !undo_request) || !(isLost || isMisplaced))
    return;
  FIRST_STOPS.map((stop) => document.querySelector(stop))
    .find(Boolean)
    ?.focus({ preventScroll: true });
}

function curtain(seat) {
  return h(
    ".curtain",
    { style: seatColour(seat) },
    h(
      ".card",
      seatBadge(seat),
      h("h2", `${playerName(seat)} is next`),
      h("p", "Screens and hands stay hidden until the others look away."),
      h("button.primary", { onclick: () => look({ seat }) }, `I am ${playerName(seat)}`),
    ),
  );
}

function draw() {
  if (game.error) {
    return h(
      "main.empty",
      h("h1", "This game cannot be opened"),
      h("p", sentence(game.error)),
      h("a.button", { href: "#/play" }, "All games"),
    );
  }
  if (!game.view) return h("main.table");
  if (isBriefing()) return briefingPage(openWhatIsDue);
  return [saveWarning(), consentBanner(game.view), invitation(), table()];
}

const invitation = () =>
  canBeAsked() &&
  h(".banner.invitation", "How was it?", h("button", { onclick: () => askOpinions(closeDialog) }, "Tell the designer"));

const saveWarning = () =>
  game.view.save_error &&
  h(".banner", { role: "alert" }, `The last moves are not saved: ${game.view.save_error}. You can play on.`);

function table() {
  const { handover, steps, phase } = game.view;
  return h(
    "main.table",
    {
      "data-arrows": true,
      "data-step": steps,
      "aria-busy": game.isWaiting || isLocked(),
      class: { replaying: isReplaying(), compact: isCompact() },
    },
    prompt(),
    h(
      ".board",
      sharedCards(),
      h(
        ".play-area",
        { inert: handover !== null, "data-phase": phase },
        isShown("market") && market(),
        isShown("villages") && villages(),
      ),
      handover !== null && curtain(handover),
    ),
    ownScreen(),
    isShown("players") && h("aside", players(), log(), isCompact() && paceChoice()),
    isCompact() && paneTabs(),
    hoverCard(),
  );
}

function paceChoice() {
  const props = {
    "aria-label": "Pace of the bots",
    value: game.pace,
    onchange: (event) => setPace(event.target.value),
  };
  const paces = Object.keys(PACES).map((pace) => h("option", { value: pace }, `${title(pace)} bots`));
  return game.view.players.some(({ bot }) => bot) && h("select.pace", props, paces);
}

function tools() {
  if (!game.view || isBriefing()) return null;
  const { season, decision } = game.view;
  const seasons = game.pack.seasons.map((id) =>
    h("li", { "aria-current": id === season ? "step" : null }, title(id)),
  );
  return [
    h("ol.seasons", { "aria-label": "Seasons" }, seasons),
    !isCompact() && paceChoice(),
    isCompact()
      ? iconButton("undo", "Undo", undo, { disabled: !game.view.undo || Boolean(game.view.undo_request) })
      : h("button", { disabled: !game.view.undo || Boolean(game.view.undo_request), onclick: undo }, icon("undo"), "Undo"),
    isTouch() && readButton(),
    remarkButton(),
    iconButton("list", "All legal moves", openAllMoves, { disabled: !decision }),
    isCompact() || game.connection.lobby // the studio's own tabs need the room
      ? iconButton("help", "Help, rules and tiles", () => openBriefing())
      : h("button", { "aria-label": "Help, rules and tiles", onclick: () => openBriefing() }, icon("help"), "Rules and tiles"),
  ];
}

const playOnly = (verb) => isEarlyPress() || legalMoves(verb).forEach(play);

const shortcuts = {
  p: () => playOnly("pass"),
  d: () => playOnly("done"),
  r: () => rotate(1),
  u: () => isEarlyPress() || undo(),
  m: openAllMoves,
  "?": () => openBriefing("Controls"),
  "[": () => stepBy(-1),
  "]": () => stepBy(1),
  escape: () => (game.intent = {}),
  0: () => showVillage("all"),
};
for (let seat = 0; seat < 9; seat += 1)
  shortcuts[seat + 1] = () => game.view.players[seat] && showVillage(seat);

export const tablePage = {
  enter: openGame,
  leave: closeGame,
  draw,
  tools,
  get shortcuts() {
    return game.view && !isBriefing() ? shortcuts : {};
  },
};

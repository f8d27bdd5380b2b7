// Before a game: who sits where, and the saved games to go on with.

import { confirmThen } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { icon, iconButton } from "../page/icons.js";
import { attempt, call } from "../page/server.js";
import { settled, unsavedCount, workshop } from "../workshop/pack.js";
import { problemsBanner } from "../workshop/problems.js";
import { hostedTables, listHosted, openHosting } from "./hosting.js";
import { aboutGame, chosenSetUp, featureFields, seatFields, seats } from "./seating.js";

let [seed, games, ownTiles, isStarting] = ["", null, null, false];

async function gameAsSetUp(offer = []) {
  await settled();
  return { ...chosenSetUp(workshop.pack.player_counts), offer, seed: seed ? Number(seed) : null };
}

/** Starts with the seats that were last set up. The tiles in `offer` are up for bidding at once. */
export async function startGame(offer = []) {
  if (isStarting) return;
  isStarting = true;
  const started = await attempt(async () => call("POST", "/games", await gameAsSetUp(offer)));
  isStarting = false;
  if (!started) return;
  seed = "";
  location.hash = `#/play/${started.id}`;
}

const listGames = () =>
  attempt(async () => {
    const listed = await call("GET", "/games");
    games = listed.games;
    if (listed.has_hosted) await listHosted();
  });

/** The page waits for the tiles to feature, which would otherwise push its buttons from under the pointer. */
async function enter() {
  ownTiles = null;
  const listed = await attempt(async () => {
    await settled();
    return call("GET", "/games/own-tiles");
  });
  ownTiles = listed?.own_tiles ?? [];
  redraw();
  await listGames();
}

function newGame() {
  const counts = workshop.pack.player_counts;
  const people = seats(counts).filter(({ bot }) => !bot).length;
  const manner =
    ["You will watch the bots play.", seats(counts).length > 1 ? "You play against the bots." : "You play alone."][people] ??
    "Hot-seat: screens are hidden between turns.";
  const seedField = {
    value: seed,
    placeholder: "Random",
    inputmode: "numeric",
    pattern: "[0-9]{0,15}",
    title: "A whole number",
  };
  return h(
    "form.card.new-game",
    { onsubmit: () => startGame() },
    h("h1", "A new game"),
    seatFields(counts),
    featureFields(ownTiles, counts),
    h("p.hint", manner, unsavedCount() > 0 && " Your unsaved edits are in play."),
    h(
      "footer",
      h("label", "Seed", h("input", { ...seedField, oninput: (event) => (seed = event.target.value) })),
      h(
        "button.primary",
        { disabled: isStarting || !workshop.pack.is_playable },
        icon("play"),
        "Start the game",
      ),
    ),
    h("button", { type: "button", onclick: () => openHosting(gameAsSetUp) }, "Play online, each at their own screen"),
  );
}

function savedGame(game) {
  const { id, message: error } = game;
  const remove = () =>
    confirmThen(
      `Delete game ${id}?`,
      "Its file is deleted, and cannot be brought back.",
      "Delete",
      async () => {
        await attempt(() => call("DELETE", `/games/${id}`));
        listGames();
      },
    );
  return h(
    "li",
    { key: id },
    aboutGame("Game", game),
    !error && h("a.button", { href: `#/play/${id}`, "aria-label": `Open game ${id}` }, "Open"),
    iconButton("trash", `Delete game ${id}`, remove),
  );
}

function draw() {
  if (!ownTiles) return null;
  const saved = games?.length
    ? h("ul", games.map(savedGame))
    : games && h("p.hint", "None yet. Each game is saved after every move.");
  return [
    problemsBanner(),
    h("main.lobby", newGame(), h(".hosted-tables", hostedTables(), h("section.card.saved-games", h("h2", "Saved games"), saved))),
  ];
}

export const lobbyPage = { enter, draw };

// Before a game: who sits where, and the saved games to go on with.

import { confirmThen } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon, iconButton } from "../page/icons.js";
import { recall, remember } from "../page/remembered.js";
import { attempt, call } from "../page/server.js";
import { counted, listing, sentence, title } from "../page/words.js";
import { settled, workshop } from "../workshop/pack.js";
import { problemsBanner } from "../workshop/problems.js";
import { seatColour } from "./pictures.js";

const PLAYED_BY = { "": "A person", greedy: "Greedy bot", search: "Search bot", random: "Random bot" };
const NAMES = ["Ann", "Bob", "Cleo", "Dan", "Eve", "Finn", "Gil", "Hope", "Ivy", "Jon", "Kim", "Leo"];

const setUp = recall("set-up", { count: 3, seats: [] });
let [seed, games, isStarting] = ["", null, false];

const seatAt = (seat) =>
  (setUp.seats[seat] ??= { name: NAMES[seat] ?? `Player ${seat + 1}`, bot: seat ? "greedy" : "" });

function seats() {
  const counts = workshop.pack.player_counts;
  return Array.from({ length: counts.includes(setUp.count) ? setUp.count : counts[0] }, (_, seat) =>
    seatAt(seat),
  );
}

/** Starts with the seats that were last set up. The tiles in `offer` are up for bidding at once. */
export async function startGame(offer = []) {
  if (isStarting) return;
  isStarting = true;
  remember("set-up", setUp);
  await settled();
  const players = seats().map(({ name, bot }) => ({ name, bot: bot || null }));
  const started = await attempt(() =>
    call("POST", "/games", { players, offer, seed: seed ? Number(seed) : null }),
  );
  isStarting = false;
  if (!started) return;
  seed = "";
  location.hash = `#/play/${started.id}`;
}

const listGames = () => attempt(async () => ({ games } = await call("GET", "/games")));

function seatRow(player, seat) {
  const kinds = Object.entries(PLAYED_BY).map(([bot, label]) => h("option", { value: bot }, label));
  const label = `Seat ${seat + 1}`;
  return h(
    ".seat",
    h("span.seat-number", { style: seatColour(seat) }, seat + 1),
    h("input", {
      "aria-label": `${label}: name`,
      value: player.name,
      required: true,
      maxlength: 24,
      oninput: (event) => (player.name = event.target.value),
    }),
    h(
      "select",
      {
        "aria-label": `${label}: played by`,
        value: player.bot,
        onchange: (event) => (player.bot = event.target.value),
      },
      kinds,
    ),
  );
}

function newGame() {
  const countButton = (count) =>
    h(
      "button.option",
      { type: "button", "aria-pressed": count === seats().length, onclick: () => (setUp.count = count) },
      count,
    );
  const people = seats().filter(({ bot }) => !bot).length;
  const manner =
    ["You will watch the bots play.", "You play against the bots."][people] ??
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
    h("fieldset.numbers", h("legend", "Players"), workshop.pack.player_counts.map(countButton)),
    seats().map(seatRow),
    h("p.hint", manner, workshop.pack.edits.length > 0 && " Your unsaved edits are in play."),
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
  );
}

function savedGame({ id, pack, players, moves, saved, message: error }) {
  const when = new Date(saved * 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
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
    h(
      ".about",
      h("b", error ? `Game ${id} is damaged` : listing(players)),
      h(
        "small",
        error ? sentence(error) : `Game ${id} · ${title(pack)} · ${counted(moves, "move")} · ${when}`,
      ),
    ),
    !error && h("a.button", { href: `#/play/${id}`, "aria-label": `Open game ${id}` }, "Open"),
    iconButton("trash", `Delete game ${id}`, remove),
  );
}

function draw() {
  const saved = games?.length
    ? h("ul", games.map(savedGame))
    : games && h("p.hint", "None yet. Each game is saved after every move.");
  return [
    problemsBanner(),
    h("main.lobby", newGame(), h("section.card.saved-games", h("h2", "Saved games"), saved)),
  ];
}

export const lobbyPage = { enter: listGames, draw };

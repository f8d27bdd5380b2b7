// For the lobby and the host's page: who sits where in a new game, what it features, and how an earlier one stands.

import { h } from "../page/dom.js";
import { recall, remember } from "../page/remembered.js";
import { counted, listing, sentence, title } from "../page/words.js";
import { seatColour } from "./pictures.js";

export const BOTS = { greedy: "Greedy bot", search: "Search bot", random: "Random bot" };
const PLAYED_BY = { "": "A person", ...BOTS };
const NAMES = ["Ann", "Bob", "Cleo", "Dan", "Eve", "Finn", "Gil", "Hope", "Ivy", "Jon", "Kim", "Leo"];

const setUp = recall("set-up", { count: 3, seats: [] });
const unticked = new Set();
let features = true;

const seatAt = (seat) =>
  (setUp.seats[seat] ??= { name: NAMES[seat] ?? `Player ${seat + 1}`, bot: seat ? "greedy" : "" });

/** `counts` are the numbers of players that the pack is for. */
export const seats = (counts) =>
  Array.from({ length: counts.includes(setUp.count) ? setUp.count : counts[0] }, (_, seat) => seatAt(seat));

/** The players and the ticks, for the server. The next game starts from the same seats. */
export function chosenSetUp(counts) {
  remember("set-up", setUp);
  const players = seats(counts).map(({ name, bot }) => ({ name, bot: bot || null }));
  return { players, feature: features, unticked: [...unticked] };
}

/** A box for each of the designer's new and changed tiles, and one for all. */
export function featureFields(tiles, counts) {
  const players = seats(counts).length;
  const box = (checked, onchange, disabled = false) => h("input", { type: "checkbox", checked, disabled, onchange });
  function choice({ id, name, player_counts }) {
    const isPossible = player_counts.includes(players);
    const why = player_counts.length ? `not with ${counted(players, "player")}` : "never comes up";
    return h(
      "label",
      { key: id },
      box(isPossible && !unticked.has(id), () => unticked.delete(id) || unticked.add(id), !isPossible),
      name,
      !isPossible && h("small", why),
    );
  }
  return (
    tiles.length > 0 &&
    h(
      "fieldset.featuring",
      h("legend", h("label", box(features, () => (features = !features)), "Feature my new and changed tiles")),
      features && h("div", tiles.map(choice)),
      features && h("p.hint", "They are sure to come up. If there are too many for one game, they take turns."),
    )
  );
}

export function seatFields(counts) {
  const countButton = (count) =>
    h(
      "button.option",
      { type: "button", "aria-pressed": count === seats(counts).length, onclick: () => (setUp.count = count) },
      count,
    );
  return [h("fieldset.numbers", h("legend", "Players"), counts.map(countButton)), seats(counts).map(seatRow)];
}

export const outcome = ({ winners }) =>
  winners
    ? `Finished: ${winners.length ? listing(winners) : "nobody"} ${winners.length > 1 ? "shared the win" : "won"}`
    : "Not finished";

export const featuring = ({ featured }) => featured.length > 0 && `Features ${listing(featured)}`;

/** What a list says of a saved game. `noun` is "Game" or "Table". */
export function aboutGame(noun, game) {
  const { id, pack, players, moves, saved, message: error } = game;
  if (error) return h(".about", h("b", `${noun} ${id} is damaged`), h("small", sentence(error)));
  const when = new Date(saved * 1000).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  return h(
    ".about",
    h("b", listing(players)),
    h("small", [outcome(game), featuring(game)].filter(Boolean).join(" · ")),
    h("small", `${noun} ${id} · ${title(pack)} · ${counted(moves, "move")} · ${when}`),
  );
}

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

// For the lobby and the host's page: who sits where in a new game, and how an earlier one stands.

import { h } from "../page/dom.js";
import { recall, remember } from "../page/remembered.js";
import { listing } from "../page/words.js";
import { seatColour } from "./pictures.js";

export const BOTS = { greedy: "Greedy bot", search: "Search bot", random: "Random bot" };
const PLAYED_BY = { "": "A person", ...BOTS };
const NAMES = ["Ann", "Bob", "Cleo", "Dan", "Eve", "Finn", "Gil", "Hope", "Ivy", "Jon", "Kim", "Leo"];

const setUp = recall("set-up", { count: 3, seats: [] });

const seatAt = (seat) =>
  (setUp.seats[seat] ??= { name: NAMES[seat] ?? `Player ${seat + 1}`, bot: seat ? "greedy" : "" });

/** `counts` are the numbers of players that the pack is for. */
export const seats = (counts) =>
  Array.from({ length: counts.includes(setUp.count) ? setUp.count : counts[0] }, (_, seat) => seatAt(seat));

/** For the server. The next game starts from the same seats. */
export function chosenPlayers(counts) {
  remember("set-up", setUp);
  return seats(counts).map(({ name, bot }) => ({ name, bot: bot || null }));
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

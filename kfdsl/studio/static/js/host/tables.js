// The host's own page: a new table, and the seats and links of those that there are.

import { cancelButton, closeDialog, confirmThen, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { attempt } from "../page/server.js";
import { counted, sentence, title } from "../page/words.js";
import { openLinks } from "../table/links.js";
import { seatColour } from "../table/pictures.js";
import { BOTS, chosenSetUp, featureFields, featuring, outcome, seatFields } from "../table/seating.js";
import { request } from "./socket.js";

const REFRESH_MS = 3000;

let [tables, counts, ownTiles, timer, isStarting] = [null, [], [], null, false];

async function refresh() {
  clearTimeout(timer);
  await attempt(async () => ({ tables, player_counts: counts, own_tiles: ownTiles } = await request("tables")));
  clearTimeout(timer);
  timer = setTimeout(refresh, REFRESH_MS);
}

async function change(what, fields) {
  const answer = await attempt(() => request(what, fields));
  refresh();
  return answer;
}

async function startTable() {
  isStarting = true;
  const started = await change("new", chosenSetUp(counts));
  isStarting = false;
  if (started) openLinks(`The links of table ${started.table}`, [...started.seats, started.watch]);
}

function renew(whose, where = {}) {
  confirmThen(`Renew ${whose} link?`, "The old link stops working at once.", "Renew", async () => {
    const renewed = await change("renew", where);
    if (!renewed) return;
    if (!where.table) history.replaceState(null, "", new URL(renewed.link).hash);
    openLinks("The new link", [renewed]);
  });
}

function giveToBot(table, seat, name) {
  let [bot] = Object.keys(BOTS);
  const bots = Object.entries(BOTS).map(([value, label]) => h("option", { value }, label));
  openDialog(() => ({
    title: `Give ${name}'s seat to a bot?`,
    kind: "hosting",
    body: [
      h("p", "The bot plays it for the rest of the game, and the seat's link stops working."),
      h("label", "Played by", h("select", { value: bot, onchange: (event) => (bot = event.target.value) }, bots)),
    ],
    actions: [cancelButton(), h("button.danger", "Give it away")],
    submit() {
      closeDialog();
      change("bot", { table, seat, bot });
    },
  }));
}

function close(table) {
  const text = "Its links stop working for good. Its saved game stays in the host's folder.";
  confirmThen(`Close table ${table}?`, text, "Close the table", () => change("close", { table }));
}

function seatRow({ id, players, deciding, winners }, { bot, is_here }, seat) {
  const name = players[seat];
  const status = [bot ? `${title(bot)} bot` : is_here ? "Connected" : "Away", seat === deciding && "to move"];
  const button = (label, onclick) => h("button", { "aria-label": `${label}: ${name}`, onclick }, label);
  return h(
    "li",
    h("span.seat-number", { style: seatColour(seat) }, seat + 1),
    h(".about", h("b", name), h("small", status.filter(Boolean).join(", "))),
    !bot && button("New link", () => renew(`${name}'s`, { table: id, seat })),
    !bot && !winners && button("To a bot", () => giveToBot(id, seat, name)),
  );
}

function tableCard(table) {
  const { id, pack, moves, seats, message } = table;
  return h(
    "section.card.hosted-table",
    { key: id, "aria-label": `Table ${id}` },
    h("h2", `Table ${id}`),
    h("p.hint", message ? sentence(message) : `${title(pack)} · ${counted(moves, "move")} · ${outcome(table)}`),
    !message && h("p.hint", featuring(table)),
    h("ul", seats?.map((each, seat) => seatRow(table, each, seat))),
    h(
      "footer",
      !message && h("button", { onclick: () => renew("the onlookers'", { table: id }) }, "New link for onlookers"),
      h("button", { onclick: () => close(id) }, "Close the table"),
    ),
  );
}

function newTable() {
  const fields = [
    seatFields(counts),
    featureFields(ownTiles, counts),
    h("footer", h("button.primary", { disabled: isStarting }, icon("play"), "Start the table")),
  ];
  return h(
    "form.card.new-game",
    { onsubmit: startTable },
    h("h1", "A new table"),
    counts.length ? fields : h("p.hint", "The pack has mistakes. Mend them, and start the host again."),
  );
}

export const tablesPage = {
  enter() {
    document.title = "The host's page · kfdsl";
    refresh();
  },
  tools: () => h("button", { onclick: () => renew("the host's") }, "Renew this page's link"),
  draw: () => tables && h("main.lobby.hosted", newTable(), h(".hosted-tables", tables.map(tableCard))),
};

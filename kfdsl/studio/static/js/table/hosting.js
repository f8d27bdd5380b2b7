// The lobby's hosted tables: starting one, and the list of those that are open.

import { cancelButton, closeDialog, confirmThen, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { objection } from "../page/notices.js";
import { attempt, call, Refusal } from "../page/server.js";
import { sentence } from "../page/words.js";
import { openLinks } from "./links.js";
import { aboutGame } from "./seating.js";

const WAYS = {
  computer: "On this computer",
  network: "On my home network",
  proxy: "On the internet, through my proxy",
};

let hosted = { tables: [], served: null };

const wayOf = (served) => (served?.home_network ? "network" : served?.url ? "proxy" : "computer");

export const listHosted = () => attempt(async () => (hosted = await call("GET", "/hosting")));

async function serve(way, url, game = null) {
  const reach = { home_network: way === "network", url: way === "proxy" ? url : null };
  const answer = await call("POST", "/hosting", { reach, game });
  await listHosted();
  return answer;
}

/** `newGame` gives the game that is set up in the lobby. Without it, only the tables that there are get served. */
export function openHosting(newGame = null) {
  // It starts from what is served now, so a new table neither cuts players off nor opens a network unasked.
  let [way, url, reason, isStarting] = [wayOf(hosted.served), hosted.served?.url ?? "", null, false];

  async function submit() {
    if (isStarting) return;
    isStarting = true;
    try {
      showLinks(await serve(way, url, await newGame?.()));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reason = error.message;
    }
    isStarting = false;
    redraw();
  }

  const ways = Object.entries(WAYS).map(([value, label]) => h("option", { value }, label));
  const urlField = { type: "url", required: true, placeholder: "https://play.example.org" };
  openDialog(() => ({
    title: "Play online",
    kind: "hosting",
    body: [
      h("label", "The players are", h("select", { value: way, onchange: (event) => (way = event.target.value) }, ways)),
      way === "proxy" &&
        h("label", "The proxy's address", h("input", { ...urlField, value: url, oninput: (event) => (url = event.target.value) })),
      h("p.hint", "Each person gets a secret link. They reach the tables alone, and never the studio."),
      objection(reason),
    ],
    actions: [cancelButton(), h("button.primary", { disabled: isStarting }, newGame ? "Start a table" : "Serve my tables")],
    submit,
  }));
}

function showLinks({ table, seats, watch, host, port }) {
  closeDialog();
  const links = [...seats, watch, host].filter(Boolean);
  const hostPage = h("a.button", { href: host.link, target: "_blank", rel: "noreferrer" }, "Open the host's page");
  const where = h("p.hint", `Served on port ${port} while the studio runs.`);
  openLinks(table ? `The links of table ${table}` : "Your tables are being served", links, [where, hostPage]);
}

function hostedTable(table) {
  const { id, links } = table;
  const show = () => openLinks(`The links of table ${id}`, links);
  return h(
    "li",
    { key: id },
    aboutGame("Table", table),
    links.length > 0 && h("button", { "aria-label": `Links of table ${id}`, onclick: show }, "Links"),
  );
}

const stopServing = () =>
  confirmThen("Stop serving?", "Nobody can play until you serve the tables again. Their links are kept.", "Stop", async () => {
    await attempt(() => call("DELETE", "/hosting"));
    listHosted();
  });

export function hostedTables() {
  const { tables, served, was_on_network, failure } = hosted;
  if (!tables.length && !served) return null;
  const way = wayOf(served);
  const button = (label, onclick) => h("button", { onclick }, label);
  const status = served
    ? `Served ${WAYS[way].replace("On", "on").replace("my", "your")}, at port ${served.port}.`
    : "The studio is not serving them.";
  return h(
    "section.card.saved-games.online",
    h("h2", "Hosted tables"),
    h("p.hint", status, failure && ` ${sentence(failure)}`),
    was_on_network &&
      way !== "network" &&
      h(
        "p.waiting",
        "Players on other devices cannot get in since the restart. If you are on the same network as before:",
        h("button.primary", { onclick: () => attempt(() => serve("network")) }, "Serve on my home network again"),
      ),
    h("ul", tables.map(hostedTable)),
    h(
      "footer",
      served && button("The host's page", () => attempt(async () => showLinks(await call("POST", "/hosting/link")))),
      button(served ? "Who can reach them" : "Serve them", () => openHosting()),
      served && button("Stop serving", stopServing),
    ),
  );
}

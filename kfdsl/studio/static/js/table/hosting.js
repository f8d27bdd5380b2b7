// Starting a host from the studio's lobby.

import { cancelButton, closeDialog, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { objection } from "../page/notices.js";
import { call, Refusal } from "../page/server.js";
import { openLinks } from "./links.js";

const WAYS = {
  computer: "On this computer",
  network: "On my home network",
  proxy: "On the internet, through my proxy",
};

// Never remembered: opening the computer to a network is chosen anew each time that the page is opened.
let [way, url] = ["computer", ""];

/** `newGame` gives the game that is set up in the lobby. */
export function openHosting(newGame) {
  let [reason, isStarting] = [null, false];

  async function start(withTable) {
    if (isStarting) return;
    isStarting = true;
    const reach = { home_network: way === "network", url: way === "proxy" ? url : null };
    try {
      showLinks(await call("POST", "/hosting", { reach, game: withTable ? await newGame() : null }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      reason = error.message;
    }
    isStarting = false;
    redraw();
  }

  const ways = Object.entries(WAYS).map(([value, label]) => h("option", { value }, label));
  const urlField = { type: "url", required: true, value: url, placeholder: "https://play.example.org" };
  openDialog(() => ({
    title: "Play online",
    kind: "hosting",
    body: [
      h("label", "The players are", h("select", { value: way, onchange: (event) => (way = event.target.value) }, ways)),
      way === "proxy" &&
        h("label", "The proxy's address", h("input", { ...urlField, oninput: (event) => (url = event.target.value) })),
      h("p.hint", "Each person gets a secret link. They reach the tables alone, and never the studio."),
      objection(reason),
    ],
    actions: [
      h("button", { type: "button", disabled: isStarting, onclick: () => start(false) }, "Serve my tables"),
      cancelButton(),
      h("button.primary", { disabled: isStarting }, "Start a table"),
    ],
    submit: () => start(true),
  }));
}

function showLinks({ table, seats, watch, host, port }) {
  closeDialog();
  const links = [...seats, watch, host].filter(Boolean);
  const hostPage = h("a.button", { href: host.link, target: "_blank", rel: "noreferrer" }, "Open the host's page");
  const where = h("p.hint", `Served on port ${port} while the studio runs.`);
  openLinks(table ? `The links of table ${table}` : "Your tables are being served", links, [where, hostPage]);
}

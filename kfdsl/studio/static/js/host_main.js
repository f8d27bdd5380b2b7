// A host serves this as main.js. The key in the address decides which page it is: a table, or the host's own.

import { consentBanner } from "./host/consent.js";
import { connect, socket } from "./host/socket.js";
import { tableConnection } from "./host/table_connection.js";
import { tablesPage } from "./host/tables.js";
import { alertsButton } from "./host/turn_alerts.js";
import { dialog } from "./page/dialog.js";
import { h } from "./page/dom.js";
import { brand, startFrame } from "./page/frame.js";
import { notices, tell } from "./page/notices.js";
import { sentence } from "./page/words.js";
import { game } from "./table/game.js";
import { tablePage } from "./table/page.js";

let page = null;

function receive({ welcome, view, notice }) {
  if (welcome) {
    page = welcome.is_host ? tablesPage : tablePage;
    if (welcome.is_host) tablesPage.enter();
    else game.pack = welcome.pack;
  }
  if (view) tableConnection.receive(view);
  if (notice) tell(notice);
}

function draw() {
  if (socket.isRefused) return h("main.empty", h("h1", "No table here"), h("p", sentence(socket.trouble)));
  return [
    h("header.top-bar", brand(), h(".tools", page?.tools?.(), alertsButton())),
    socket.trouble &&
      h(".banner.lost", { role: "alert" }, `${sentence(socket.trouble)} This page keeps trying by itself.`),
    consentBanner(),
    page?.draw(),
    dialog(),
    notices(),
  ];
}

document.title = "kfdsl";
game.connection = tableConnection;
addEventListener("hashchange", () => location.reload());
startFrame(draw, () => page?.shortcuts);
connect(receive);

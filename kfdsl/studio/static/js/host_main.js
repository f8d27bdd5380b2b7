// A host serves this as main.js. The key in the address decides which page it is: a table, or the host's own.

import { patched } from "./host/patches.js";
import { connect, request, socket } from "./host/socket.js";
import { tablesPage } from "./host/tables.js";
import { alertFor, alertsButton } from "./host/turn_alerts.js";
import { dialog } from "./page/dialog.js";
import { h } from "./page/dom.js";
import { brand, startFrame } from "./page/frame.js";
import { notices } from "./page/notices.js";
import { sentence } from "./page/words.js";
import { briefFirst } from "./table/briefing.js";
import { clientOver, receive } from "./table/client.js";
import { game } from "./table/game.js";
import { tablePage } from "./table/page.js";

let page = null;
let pushed = null; // the view as the host last sent it

function read({ welcome, view, notice }) {
  if (welcome) {
    page = welcome.is_host ? tablesPage : tablePage;
    if (welcome.is_host) tablesPage.enter();
    else game.pack = welcome.pack;
  }
  if (view) {
    pushed = patched(pushed, view);
    alertFor(pushed);
  }
  receive({ view: view && pushed, notice });
}

function draw() {
  if (socket.isRefused) return h("main.empty", h("h1", "No table here"), h("p", sentence(socket.trouble)));
  return [
    h("header.top-bar", brand(), h(".tools", page?.tools?.(), alertsButton())),
    socket.trouble &&
      h(".banner.lost", { role: "alert" }, `${sentence(socket.trouble)} This page keeps trying by itself.`),
    page?.draw(),
    dialog(),
    notices(),
  ];
}

document.title = "kfdsl";
game.connection = clientOver({ request: (fields) => request(fields.do, fields) });
addEventListener("hashchange", () => location.reload());
briefFirst();
startFrame(draw, () => page?.shortcuts);
connect(read);

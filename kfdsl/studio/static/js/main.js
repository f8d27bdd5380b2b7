// The frame around every page, and which page the address names.

import { closeDialog, dialog } from "./page/dialog.js";
import { h } from "./page/dom.js";
import { additions, brand, startFrame } from "./page/frame.js";
import { notices, tell } from "./page/notices.js";
import { expectNewPress } from "./page/presses.js";
import { connection } from "./page/server.js";
import { watchAddress } from "./page/studio_key.js";
import { momentPage } from "./playtests/moment.js";
import { playtestsPage } from "./playtests/report.js";
import { recordableTablePage, recorderPage } from "./recorder/page.js";
import { clientOver } from "./table/client.js";
import { game } from "./table/game.js";
import { lobbyPage } from "./table/lobby.js";
import { studioTransport } from "./table/studio_transport.js";
import { watchPack, workshop } from "./workshop/pack.js";
import { aboutPage } from "./workshop/pages/about.js";
import { balancePage } from "./workshop/pages/balance.js";
import { changesPage } from "./workshop/pages/changes.js";
import { piecesPage } from "./workshop/pages/pieces.js";
import { rulesPage } from "./workshop/pages/rules.js";
import { seasonsPage } from "./workshop/pages/seasons.js";
import { testsPage } from "./workshop/pages/tests.js";
import { yamlPage } from "./workshop/pages/yaml.js";
import { workshopPage } from "./workshop/saving.js";
import { editorPage } from "./workshop/tiles/editor.js";
import { galleryPage } from "./workshop/tiles/gallery.js";
import { waitingBanner } from "./workshop/unsaved.js";

// A page has `draw`, and may have `enter`, `leave`, `tools` for the top bar, and `shortcuts`.
const SECTIONS = {
  tiles: { label: "Tiles", page: galleryPage, pageOfOne: editorPage },
  pieces: { label: "Pieces", page: piecesPage },
  seasons: { label: "Seasons", page: seasonsPage },
  rules: { label: "Rules", page: rulesPage },
  pack: { label: "Pack", page: aboutPage },
  yaml: { label: "YAML", page: yamlPage },
  changes: { label: "Changes", page: changesPage },
  tests: { label: "Tests", page: testsPage, pageOfOne: recorderPage },
  balance: { label: "Balance", page: balancePage },
  play: { label: "Play", page: lobbyPage, pageOfOne: recordableTablePage },
  playtests: { label: "Playtests", page: playtestsPage, pageOfOne: momentPage },
};

let section, page;

function follow() {
  const [, name, item] = location.hash.split("/");
  page?.leave?.();
  closeDialog();
  expectNewPress();
  tell(null);
  section = Object.hasOwn(SECTIONS, name) ? SECTIONS[name] : SECTIONS.tiles;
  page = (item && section.pageOfOne) || section.page;
  page.enter?.(item && unescaped(item));
}

/** Unlike decodeURIComponent, this takes an address with a stray percent sign. */
const unescaped = (text) => new URLSearchParams(`text=${text}`).get("text");

function draw() {
  document.title = `${section.label} · ${workshop.pack?.name ?? "kfdsl"} · kfdsl studio`;
  const links = Object.entries(SECTIONS).map(([name, each]) =>
    h("a", { href: `#/${name}`, "aria-current": each === section ? "page" : null }, each.label),
  );
  const tools = workshop.pack && page.tools?.();
  return [
    h(
      "header.top-bar",
      { class: { editing: tools && page.tools === workshopPage.tools } },
      brand(),
      h("nav", { "aria-label": "Studio" }, links),
      h(".tools", additions.button?.(), tools),
    ),
    connection.isLost && h(".banner.lost", { role: "alert" }, wayBack()),
    additions.banner?.(),
    waitingBanner(),
    workshop.pack && page.draw(),
    dialog(),
    notices(),
  ];
}

function wayBack() {
  if (!connection.needsKey) return "The studio is not running. Start it again, and this page goes on where it was.";
  const why = workshop.pack ? "The studio has a new link, and this page goes on once you open it." : "This studio is private.";
  return `${why} Copy the whole link that “kfdsl studio” printed in its terminal, and paste it into the address bar.`;
}

game.connection = clientOver(studioTransport);
watchAddress(follow);
follow();
startFrame(draw, () => page.shortcuts);
watchPack();

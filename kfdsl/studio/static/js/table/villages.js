// The players' villages: all side by side while they are small, or one large with the others as tabs.

import { isCompact } from "../page/device.js";
import { h } from "../page/dom.js";
import { measuredAs } from "../page/geometry.js";
import { icon } from "../page/icons.js";
import { gap, liftedSpot, tilesToBuild } from "./building.js";
import { spreadChips } from "./chips.js";
import { isLit } from "./clicks.js";
import { withJoins } from "./fields.js";
import { game } from "./game.js";
import { hasVillageTheRoom, showPane, villageInQuestion } from "./panes.js";
import { playerName, seatBadge, seatColour, tilePicture } from "./pictures.js";
import { hasLitField, lyingTile } from "./tile.js";

const ALL = "all";
const HEX_HEIGHT = Math.sqrt(3) / 2;
const LEGIBLE_WIDTH = 104;

let picked = null;

export function showVillage(seat) {
  picked = seat;
  showPane("villages");
}

/** A decision about a village brings it to the front, whatever was being looked at. */
export function followDecision(before) {
  const { viewer, phase } = game.view;
  if (before?.viewer !== viewer || before.phase !== phase || villageInQuestion() !== null) picked = null;
}

/** Where each cell lies, in widths of a tile. */
function plan(cells) {
  const xs = cells.map(([across]) => across * 0.75);
  const ys = cells.map(([across, down]) => (down + across / 2) * HEX_HEIGHT);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  const size = cells.length
    ? { wide: Math.max(...xs) - left + 1, high: Math.max(...ys) - top + HEX_HEIGHT }
    : { wide: 1, high: 1 };
  return { size, spots: cells.map((_, index) => ({ x: xs[index] - left, y: ys[index] - top })) };
}

function overview() {
  const count = game.view.players.length;
  const [width, height] =
    game.view.phase === "villages"
      ? [innerWidth * 0.72, innerHeight * 0.74]
      : [innerWidth * 0.35, innerHeight * 0.65];
  const sizes = game.view.players.map(({ village }) => plan(village.map(({ at }) => at)).size);
  const layouts = [1, 2, 3, 4].map((columns) => {
    const rows = Math.ceil(count / columns);
    const fits = sizes.flatMap(({ wide, high }) => [
      (width / columns - 16) / wide,
      (height / rows - 34) / high,
    ]);
    return { columns, tileWidth: Math.min(...fits) };
  });
  return layouts.sort((a, b) => b.tileWidth - a.tileWidth)[0];
}

export function villages() {
  const { players, viewer, deciding, decision, phase } = game.view;
  const { columns, tileWidth } = overview();
  const seats = players.map((_, seat) => seat);
  const allFit = !isCompact() && (tileWidth >= LEGIBLE_WIDTH || phase === "villages");
  const usual = villageInQuestion() ?? (allFit ? ALL : (viewer ?? deciding ?? 0));
  const shown = picked ?? usual;
  const roomy = phase === "villages" || hasVillageTheRoom();
  const tab = (which, label, content) => {
    const style = which === ALL ? null : seatColour(which);
    const props = {
      style,
      title: label,
      "aria-label": label,
      "aria-pressed": shown === which,
      onclick: () => (picked = which),
    };
    return h("button.village-tab", props, content);
  };
  return h(
    "section.villages",
    { "aria-label": "Villages", class: { roomy } },
    decision?.kind === "build" && tilesToBuild(),
    h(
      ".lands",
      {
        class: { several: shown === ALL },
        style:
          shown === ALL && !isCompact()
            ? { columns, largest: `${Math.min(1.3 * tileWidth, innerWidth / 7)}px` }
            : { columns: 1 },
      },
      (shown === ALL ? seats : [shown]).map(land),
    ),
    h(
      ".village-tabs",
      !isCompact() && phase !== "villages" && villageInQuestion() !== null && offerTab(),
      tab(ALL, "All villages", [icon("grid"), h("span", "All")]),
      seats.map((seat) =>
        tab(seat, `${playerName(seat)}'s village`, [miniature(seat), h("span", playerName(seat))]),
      ),
    ),
  );
}

function offerTab() {
  const isShown = !hasVillageTheRoom();
  const onclick = () => showPane(isShown ? "villages" : "market");
  return h("button.village-tab.offer-tab", { "aria-pressed": isShown, onclick }, h("span", "On offer"));
}

export function map(cells) {
  const { size, spots } = plan(cells.map(({ at }) => at));
  const placed = cells.map(({ at, content }, index) =>
    h(".cell", { key: String(at), style: spots[index] }, content),
  );
  return h(".map-frame", { drawn: measuredAs("frame") }, h(".map-view", h(".map", { style: size }, placed)));
}

function land(seat) {
  const { viewer, decision, players } = game.view;
  const { village } = players[seat];
  const tiles = withJoins(village)
    .filter(({ tile }) => tile !== liftedSpot()?.tile)
    .map((spot) => ({ at: spot.at, content: lyingTile(spot.tile, spot) }));
  const gaps =
    decision?.kind === "build" && seat === decision.village
      ? decision.gaps.map(([at, where]) => ({ at, content: gap(at, where) }))
      : [];
  const name = seat === viewer ? "Your village" : playerName(seat);
  const looks = {
    choosing: village.some(({ tile }) => isLit(tile)),
    gated: village.some(({ arcs }) => hasLitField(arcs)),
    farmed: village.some(({ arcs }) => arcs.length),
  };
  const props = { key: seat, role: "group", "aria-label": name, style: seatColour(seat), class: looks, drawn: spreadChips };
  return h(".land", props, h("h2", seatBadge(seat), h("span", name)), map([...tiles, ...gaps]));
}

const miniature = (seat) =>
  map(
    game.view.players[seat].village.map(({ tile, at, turn }) => ({
      at,
      content: tilePicture(tile, { turn }),
    })),
  );

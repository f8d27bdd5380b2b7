// The score sheets: the standings, and for one player, which piece scored where.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { icon } from "../page/icons.js";
import { capital, listing } from "../page/words.js";
import { downloadGame, game } from "./game.js";
import { goodsRow, playerName, seatBadge, seatColour, tileName, tilePicture } from "./pictures.js";

export function openScores(first) {
  let shown = first;
  openDialog(() => {
    const { players, over, winners, verdict } = game.view;
    const best = Math.max(1, ...players.map(({ total }) => total));
    const wins = (seat) => winners.includes(seat);
    const ranked = [...players.keys()].sort(
      (a, b) => wins(b) - wins(a) || players[b].total - players[a].total,
    );
    const standing = (seat) =>
      h(
        "button.standing",
        {
          type: "button",
          autofocus: seat === first,
          "aria-pressed": seat === shown,
          style: { ...seatColour(seat), share: Math.max(0, players[seat].total) / best },
          onclick: () => (shown = seat),
        },
        seatBadge(seat),
        h("span.name", h("span", playerName(seat)), wins(seat) && icon("trophy")),
        h("b", players[seat].total),
      );
    return {
      title: over ? verdict[0] : "Scores, were the game to end now",
      kind: "scores",
      body: [h(".standings", ranked.map(standing), verdict[1] && h("p.hint", `${verdict[1]}.`)), sheet(players[shown])],
      actions: over && [
        game.connection.record &&
          h("button", { type: "button", onclick: downloadGame }, icon("download"), "Download the game"),
        cancelButton("Look at the table"),
        game.connection.lobby && h("a.button.primary", { href: game.connection.lobby }, "New game"),
      ],
    };
  });
}

const attachedTo = (tile) => (game.view.tiles[tile]?.attached ?? []).map(tileName);

function sheet(player) {
  const row = ({ tile, attachment, name: lineName, english, points, pieces, stand_ins }) =>
    h(
      "tr",
      h("td", tile && tilePicture(attachment ?? tile)),
      h(
        "td",
        h("b", attachment && `${tileName(attachment)} on `, tile ? tileName(tile) : capital(lineName)),
        h("small", capital(english)),
        !attachment && attachedTo(tile).length > 0 && h("small", `It has ${listing(attachedTo(tile))}`),
        stand_ins && h("small.stand-ins", `With ${stand_ins}`),
      ),
      h("td", goodsRow(pieces)),
      h("td", points),
    );
  const total = (label, points) => h("tr", h("td"), h("td", { colspan: 2 }, label), h("td", points));
  const gained = { name: "in play", english: "points gained", points: player.gained, pieces: [] };
  const name = player.bot ? `${player.name} (${player.bot} bot)` : player.name;
  return h(
    ".sheet",
    { tabindex: 0 },
    h(
      "table",
      h("tbody", player.gained !== 0 && row(gained), player.lines.map(row)),
      h("tfoot", total(name, player.total), player.goal !== null && total("The goal", player.goal)),
    ),
    !player.screen_is_open &&
      h("p.hint", "This counts only what is in sight. Pieces behind the screen may score more."),
  );
}

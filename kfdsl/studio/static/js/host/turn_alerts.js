// Telling a person that the table waits for them: in the page's title, and by a notification where allowed.

import { redraw } from "../page/dom.js";
import { iconButton } from "../page/icons.js";
import { game } from "../table/game.js";

// A browser has notifications only under HTTPS, or on its own computer.
const permission = () => (isSecureContext ? window.Notification?.permission : undefined);

let lastCall = null;
let notification = null;

export function alertFor({ viewer, players, decision, undo_request, over }) {
  const isAsked = undo_request?.waiting.includes(viewer);
  const call = isAsked ? "Undo?" : decision ? "Your turn" : over ? "The game is over" : null;
  const name = viewer === null ? "Watching" : players[viewer].name;
  document.title = [call, name, "kfdsl"].filter(Boolean).join(" · ");
  if (call === lastCall) return;
  lastCall = call;
  notification?.close();
  if (call && !document.hasFocus() && permission() === "granted") notify(call, name);
}

function notify(call, name) {
  try {
    notification = new Notification(call, { body: `${name}'s seat at kfdsl`, icon: "static/logo.svg" });
    notification.onclick = () => window.focus();
  } catch {
    // Some phones let no page show one. The title still tells.
  }
}

export const alertsButton = () =>
  game.view?.viewer != null &&
  permission() === "default" &&
  iconButton("bell", "Notify me of my turn", () => Notification.requestPermission().then(redraw));

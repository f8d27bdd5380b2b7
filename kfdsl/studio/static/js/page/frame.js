// What the studio and a host both put around a page: the top bar's brand, and the page's shortcuts.

import { isDialogOpen } from "./dialog.js";
import { h, mount, redraw } from "./dom.js";
import { followArrow, isTyping } from "./keys.js";

export const brand = () => h(".brand", h("img", { src: "/static/logo.svg", alt: "" }), "kfdsl");

/** `shortcuts` gives those of the page that is open, if it has any. */
export function startFrame(draw, shortcuts) {
  addEventListener("keydown", (event) => press(event, shortcuts()));
  addEventListener("resize", redraw);
  mount(document.getElementById("studio"), draw);
}

function press(event, shortcuts) {
  const isChord = event.ctrlKey || event.metaKey;
  const shortcut = shortcuts?.[`${isChord ? "ctrl+" : ""}${event.key.toLowerCase()}`];
  if (!shortcut || event.altKey || isDialogOpen() || (isTyping(event) && !isChord)) return followArrow(event);
  event.preventDefault();
  if (!event.repeat) shortcut(event);
  redraw();
}

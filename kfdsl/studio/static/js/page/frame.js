// What the studio and a host both put around a page: the top bar's brand, and the page's shortcuts.

import "./failed_pictures.js";
import { isDialogOpen } from "./dialog.js";
import { h, mount, redraw } from "./dom.js";
import { followArrow, isTyping, TEXT_BOXES } from "./keys.js";

const UNDO_KEYS = ["ctrl+z", "ctrl+y"];

export const brand = () => h(".brand", h("img", { src: "static/logo.svg", alt: "" }), "kfdsl");

/** What the site adds to the studio: a `button` in the top bar, a `banner`, and the `place` of the packs. */
export const additions = {};

/** `shortcuts` gives those of the page that is open, if it has any. */
export function startFrame(draw, shortcuts) {
  addEventListener("keydown", (event) => press(event, shortcuts()));
  addEventListener("resize", redraw);
  const root = document.getElementById("studio");
  mount(root, () => framed(root, [draw()].flat(Infinity)));
}

/** Tells the style sheets the classes of the page's main element, and the height that a phone's bars leave. */
function framed(root, parts) {
  root.dataset.main = parts.find((part) => part?.tag === "main")?.props.class ?? "empty";
  root.style.setProperty("--window-height", `${document.documentElement.clientHeight}px`);
  return parts;
}

/** In a text box, Undo is the browser's, unless what is typed there is an edit of the pack. */
const hasOwnUndo = (element) => element.matches?.(TEXT_BOXES) && !element.matches("[data-edits-pack]");

function press(event, shortcuts) {
  const isChord = event.ctrlKey || event.metaKey;
  const keys = `${isChord ? "ctrl+" : ""}${event.key?.toLowerCase()}`;
  if (UNDO_KEYS.includes(keys) && hasOwnUndo(event.target)) return;
  const shortcut = shortcuts?.[keys];
  if (!shortcut || event.altKey || isDialogOpen() || (isTyping(event) && !isChord)) return followArrow(event);
  event.preventDefault();
  if (!event.repeat) shortcut(event);
  redraw();
}

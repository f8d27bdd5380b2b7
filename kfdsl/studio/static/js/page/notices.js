// Short messages: one at a time that goes away by itself, or one that stays beside a form.

import { h, redraw } from "./dom.js";
import { icon } from "./icons.js";
import { sentence } from "./words.js";

const SHOWN_MS = 7000;
let notice, timer;

export function tell(text, kind = "news") {
  notice = text && { text, kind };
  clearTimeout(timer);
  if (text) timer = setTimeout(tell, SHOWN_MS);
  redraw();
}

export function notices() {
  const shown =
    notice &&
    h(`.notice.${notice.kind}`, icon(notice.kind === "news" ? "tick" : "alert"), sentence(notice.text));
  return h(".notices", { role: "status" }, shown);
}

export const objection = (text) =>
  h("p.objection", { role: "status" }, text && [icon("alert"), sentence(text)]);

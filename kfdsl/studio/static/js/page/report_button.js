// @ts-check
// The button that saves a report. A plain link would go past the site's service worker, and so find nothing.

import { h } from "./dom.js";
import { icon } from "./icons.js";
import { attempt, download } from "./server.js";

/**
 * @param {string} path
 * @param {string} name
 */
export const reportButton = (path, name) =>
  h(
    "button.save-report",
    { type: "button", onclick: () => attempt(() => download(path, undefined, name)) },
    icon("download"),
    "Download the report",
  );

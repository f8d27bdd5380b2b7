// @ts-check
// What is shown in the place of a form while there is no pack, or it cannot be read.

import { h } from "../page/dom.js";
import { workshop } from "./pack.js";
import { placedProblem } from "./problems.js";
import { startPage } from "./start.js";

/**
 * A form of a pack that cannot be read would show values that the pack does not have.
 * @param {() => unknown} draw
 */
export const onceReadable = (draw) => () => {
  const { is_readable, tiles, is_playable, diagnostics, start } = /** @type {any} */ (workshop.pack);
  if (start) return startPage(start);
  if (is_playable || (is_readable && tiles.length)) return draw();
  return h(
    "main.unreadable",
    h(
      "section.card",
      h("h1", "The pack cannot be read"),
      h("p.hint", "Mend the file, in the YAML tab or elsewhere. This page follows, and keeps your unsaved edits."),
      diagnostics.map(placedProblem),
    ),
  );
};

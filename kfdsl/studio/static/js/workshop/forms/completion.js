// The list of words that fit at the cursor, under the text being typed.

import { afterRedraw, h, redraw } from "../../page/dom.js";
import { call } from "../../page/server.js";

let open = null; // {element, row, column, start, end, suggestions, ending, chosen}
let asked = 0;

function close() {
  asked += 1;
  open = null;
}

/** What fits in a sentence. `field` names its kind. */
export const inSentence = (field, onTile) => (lines, row, at) =>
  call("POST", "/pack/complete", { field, sentence: lines[row], at, on_tile: onTile });

/** What fits in the YAML of a pack. The lines below the cursor do not matter. */
export const inYaml = (lines, line, column) =>
  call("POST", "/pack/complete-text", { text: lines.slice(0, line + 1).join("\n"), line, column });

async function suggest(element, find) {
  const { value, selectionStart } = element;
  const above = value.slice(0, selectionStart).split("\n");
  const [lines, row] = [value.split("\n"), above.length - 1];
  const lineStart = selectionStart - above[row].length;
  const question = ++asked;
  open = null;
  // The server counts letters, and a string counts some of them twice.
  const found = await find(lines, row, [...above[row]].length).catch(() => null);
  if (!found || question !== asked || document.activeElement !== element) return;
  const [start, end] = [found.start, found.end].map((at) => [...lines[row]].slice(0, at).join("").length);
  const typed = lines[row].slice(start, end);
  const suggestions = found.suggestions.filter(({ text }) => text !== typed);
  // With nothing typed, or a whole word, Enter and Tab keep their usual meaning.
  const chosen = typed && suggestions.length === found.suggestions.length ? 0 : -1;
  const place = { row, column: start, start: lineStart + start, end: lineStart + end };
  open = suggestions.length ? { element, ...place, suggestions, ending: found.ending ?? " ", chosen } : null;
  redraw();
}

function accept({ text }) {
  const { element, start, end, ending } = open;
  element.setRangeText(element.value.startsWith(ending, end) ? text : text + ending, start, end, "end");
  element.dispatchEvent(new Event("input"));
}

function press(event) {
  const step = !event.altKey && { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    const { chosen, suggestions } = open;
    const next = chosen < 0 && step < 0 ? -1 : chosen + step;
    open.chosen = (next + suggestions.length) % suggestions.length;
    afterRedraw(() =>
      document.querySelector(".suggestions [aria-selected=true]")?.scrollIntoView({ block: "nearest" }),
    );
  } else if (["Enter", "Tab"].includes(event.key) && open.chosen >= 0 && !event.shiftKey) {
    accept(open.suggestions[open.chosen]);
  } else {
    if (event.key !== "Shift") close();
    if (event.key !== "Escape") return;
  }
  event.preventDefault();
}

/** The props of a text box with completion added, and its list. `find` asks the server what fits. */
export function completion(box, find) {
  const isOpen = open?.element.id === box.id;
  const props = {
    ...box,
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-expanded": isOpen,
    "aria-activedescendant": isOpen && open.chosen >= 0 ? `suggestion-${open.chosen}` : null,
    oninput(event) {
      box.oninput(event);
      suggest(event.target, find);
    },
    onclick: (event) => (event.target.value ? close() : suggest(event.target, find)),
    onblur: close,
    onkeydown(event) {
      if (event.key === " " && event.ctrlKey) {
        event.preventDefault();
        suggest(event.target, find);
      } else if (open) {
        press(event);
      }
      if (!event.defaultPrevented) box.onkeydown?.(event);
    },
  };
  const row = (suggestion, index) =>
    h(
      "li",
      {
        "data-sort": suggestion.sort,
        id: `suggestion-${index}`,
        role: "option",
        "aria-selected": index === open.chosen,
        onclick: () => accept(suggestion),
      },
      h("code", suggestion.text),
      h(
        "small",
        suggestion.meaning && suggestion.meaning !== suggestion.text ? suggestion.meaning : suggestion.sort,
      ),
    );
  const keepFocus = (event) => event.preventDefault();
  return [
    props,
    isOpen &&
      h(
        "ul.suggestions",
        { role: "listbox", tabindex: -1, style: { row: open.row, column: open.column }, onmousedown: keepFocus },
        open.suggestions.map(row),
      ),
  ];
}

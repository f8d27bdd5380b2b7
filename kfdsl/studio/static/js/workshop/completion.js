// The list of words that fit at the cursor, under the sentence being typed.

import { afterRedraw, h, redraw } from "../page/dom.js";
import { call } from "../page/server.js";

let open = null; // {element, column, start, end, suggestions, chosen}
let asked = 0;

function close() {
  asked += 1;
  open = null;
}

async function suggest(element, field, onTile) {
  const { value, selectionStart } = element;
  const lineStart = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const [sentence] = value.slice(lineStart).split("\n");
  const question = ++asked;
  open = null;
  const cursor = { field, sentence, at: selectionStart - lineStart, on_tile: onTile };
  const found = await call("POST", "/pack/complete", cursor).catch(() => null);
  if (!found || question !== asked || document.activeElement !== element) return;
  const typed = sentence.slice(found.start, found.end);
  const suggestions = found.suggestions.filter(({ text }) => text !== typed);
  // With nothing typed, or a whole word, Enter and Tab keep their usual meaning.
  const chosen = typed && suggestions.length === found.suggestions.length ? 0 : -1;
  open = suggestions.length
    ? {
        element,
        column: found.start,
        start: lineStart + found.start,
        end: lineStart + found.end,
        suggestions,
        chosen,
      }
    : null;
  redraw();
}

function accept({ text }) {
  const { element, start, end } = open;
  element.setRangeText(element.value[end] === " " ? text : `${text} `, start, end, "end");
  element.dispatchEvent(new Event("input"));
}

function press(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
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

/** The props that give a text box completion, and its list. `field` names the kind of sentence. */
export function completion(id, field, onTile, oninput) {
  const isOpen = open?.element.id === id;
  const props = {
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-expanded": isOpen,
    "aria-activedescendant": isOpen && open.chosen >= 0 ? `suggestion-${open.chosen}` : null,
    oninput(event) {
      oninput(event);
      suggest(event.target, field, onTile);
    },
    onclick: (event) => (event.target.value ? close() : suggest(event.target, field, onTile)),
    onblur: close,
    onkeydown(event) {
      if (event.key === " " && event.ctrlKey) {
        event.preventDefault();
        suggest(event.target, field, onTile);
      } else if (open) {
        press(event);
      }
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
        { role: "listbox", tabindex: -1, style: { column: open.column }, onmousedown: keepFocus },
        open.suggestions.map(row),
      ),
  ];
}

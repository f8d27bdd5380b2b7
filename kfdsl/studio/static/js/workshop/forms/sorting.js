// Putting a list in another order: by dragging a row's handle, or with the arrow keys on it.

import { afterRedraw, h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";

let drag = null; // {list, from, to}

const moved = (items, from, to) => items.toSpliced(from, 1).toSpliced(to, 0, items[from]);

export const focusOn = (id) => afterRedraw(() => document.getElementById(id)?.focus());

/** `list` names the list in the page, and `change` gets the items in their new order. */
export function sortable(list, items, change) {
  /** Gives the row's new index, if the key moved it. */
  function moveByKey(event, from) {
    const to = from + { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (Number.isNaN(to)) return null;
    event.preventDefault();
    if (to < 0 || to >= items.length) return null;
    change(moved(items, from, to));
    return to;
  }
  const handle = (index, label) =>
    h(
      "span.handle",
      {
        id: `${list}-handle-${index}`,
        role: "button",
        tabindex: 0,
        draggable: "true",
        "aria-label": `Move ${label}`,
        title: "Drag, or press the up and down arrows",
        onkeydown(event) {
          const to = moveByKey(event, index);
          if (to !== null) focusOn(`${list}-handle-${to}`);
        },
        ondragstart({ dataTransfer, target }) {
          drag = { list, from: index, to: index };
          dataTransfer.effectAllowed = "move";
          dataTransfer.setData("application/x-row", label);
          dataTransfer.setDragImage(target.closest("li"), 12, 16);
        },
        ondragend() {
          drag = null;
        },
      },
      icon("grip"),
    );
  function rowProps(index) {
    const isTarget = drag?.list === list && drag.to === index;
    function over(event) {
      if (drag?.list !== list) return;
      event.preventDefault();
      drag.to = index;
    }
    return {
      class: { "drop-above": isTarget && index < drag.from, "drop-below": isTarget && index > drag.from },
      ondragenter: over,
      ondragover: over,
      ondrop(event) {
        if (drag?.list !== list) return;
        event.preventDefault();
        change(moved(items, drag.from, index));
        drag = null;
      },
    };
  }
  return { handle, rowProps, moveByKey };
}

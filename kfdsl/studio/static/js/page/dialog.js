// The one modal dialog. The browser keeps the focus inside it, and gives the focus back when it closes.

import { h, redraw } from "./dom.js";
import { iconButton } from "./icons.js";
import { TEXT_BOXES } from "./keys.js";
import { expectNewPress } from "./presses.js";

let content = null;
let opened = 0;

/** `draw` gives {title, body, actions, submit, kind, isSticky} at each redraw. A click beside a sticky one does nothing. */
export function openDialog(draw) {
  content = draw;
  opened += 1;
  expectNewPress();
  redraw();
}

export function closeDialog() {
  if (content) expectNewPress();
  content = null;
  document.querySelector("dialog")?.close();
  redraw();
}

/** For news from elsewhere. A dialog that is being typed in stays, or the next letters would be shortcuts. */
export function dismissDialog() {
  if (!isDialogTypedIn()) closeDialog();
}

const textBoxes = () => (content ? [...(document.querySelector("dialog")?.querySelectorAll(TEXT_BOXES) ?? [])] : []);

const holdsText = () => textBoxes().some((box) => box.value);

export const isDialogTypedIn = () => holdsText() || textBoxes().includes(document.activeElement);

export const isDialogOpen = () => content !== null;

export function confirmThen(title, text, label, act) {
  openDialog(() => ({
    title,
    body: h("p", text),
    actions: [cancelButton(), h("button.danger", label)],
    submit() {
      closeDialog();
      act();
    },
  }));
}

export const cancelButton = (label = "Cancel") =>
  h("button", { type: "button", onclick: closeDialog }, label);

export function dialog() {
  if (!content) return null;
  const { title, body, actions, submit, kind = "plain", isSticky } = content();
  return h(
    `dialog.${kind}`,
    {
      key: opened,
      "aria-label": title,
      drawn(element) {
        if (content && element.isConnected && !element.open) element.showModal();
      },
      oncancel: closeDialog,
      onmousedown: (event) => event.target === event.currentTarget && !isSticky && !holdsText() && closeDialog(),
    },
    h(
      "form",
      { onsubmit: () => submit?.() },
      h("h2", title),
      h(".dialog-body", body),
      actions && h("footer", actions),
      iconButton("close", "Close", closeDialog),
    ),
  );
}

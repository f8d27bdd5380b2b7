// @ts-check
// What the page uses and Safari 15.0 or Chrome 96 lacks. index.html runs this before all other modules.
// eslint.config.mjs allows exactly these, and refuses whatever else is too new.

/**
 * @param {object} owner
 * @param {Record<string, (this: any, ...values: any[]) => unknown>} methods
 */
function supply(owner, methods) {
  for (const [name, value] of Object.entries(methods)) {
    if (!(name in owner)) Object.defineProperty(owner, name, { value, writable: true, configurable: true });
  }
}

supply(Object, {
  hasOwn: (object, name) => Object.getOwnPropertyDescriptor(object, name) !== undefined,
});

supply(Map, {
  groupBy(items, keyOf) {
    const groups = new Map();
    [...items].forEach((item, index) => {
      const key = keyOf(item, index);
      if (!groups.has(key)) groups.set(key, []);
      groups.get(key).push(item);
    });
    return groups;
  },
});

for (const sequence of [Array, String]) {
  supply(sequence.prototype, {
    at(index) {
      return this[index < 0 ? this.length + index : index];
    },
  });
}

supply(Array.prototype, {
  findLast(test) {
    for (let index = this.length - 1; index >= 0; index -= 1) if (test(this[index], index)) return this[index];
  },
  toReversed() {
    return [...this].reverse();
  },
  toSorted(compare) {
    return [...this].sort(compare);
  },
  toSpliced(start, count = Infinity, ...added) {
    const copy = [...this];
    copy.splice(start, count, ...added);
    return copy;
  },
  with(index, value) {
    return this.toSpliced(index, 1, value);
  },
});

// The backdrop of such a dialog is in dialogs.css.
if (!document.createElement("dialog").showModal) {
  const shown = () => /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog[open]"));

  /** @param {Element} dialog */
  const focusIn = (dialog) =>
    /** @type {HTMLElement | null} */ (
      dialog.querySelector("[autofocus]:enabled") ?? dialog.querySelector(":enabled")
    )?.focus();

  supply(HTMLElement.prototype, {
    showModal() {
      Object.assign(this, { open: true, opener: document.activeElement });
      this.setAttribute("open", "");
      this.setAttribute("role", "dialog");
      this.setAttribute("aria-modal", "true");
      focusIn(this);
    },
    close() {
      this.removeAttribute("open");
      this.opener?.focus();
    },
  });
  addEventListener("keydown", (event) => event.key === "Escape" && shown()?.oncancel?.(event));
  addEventListener("focusin", () => {
    const dialog = shown();
    if (dialog && !dialog.contains(document.activeElement)) focusIn(dialog);
  });
}

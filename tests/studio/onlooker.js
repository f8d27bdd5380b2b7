// Watches the table for the browser tests. Playwright's own locators walk the whole page at each try, and wait
// for two frames before each click, which adds up over a game. The clicks and keys themselves stay real.

window.onlooker = {
  until(look, what) {
    const deadline = Date.now() + window.patience;
    return new Promise((resolve, reject) => {
      const again = () => {
        const seen = look();
        if (seen) resolve(seen);
        else if (Date.now() > deadline) reject(new Error(`waited in vain for ${what}`));
        else setTimeout(again, 15);
      };
      again();
    });
  },

  /** Until `startClock`, no time passes for the page, and its timers that would wait are held back. */
  stopClock() {
    const [now, realTimeout, held] = [performance.now(), window.setTimeout, []];
    const timeStamp = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
    performance.now = () => now;
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => now, configurable: true });
    window.setTimeout = (...call) => (call[1] > 100 ? void held.push(call) : realTimeout(...call));
    this.startClock = () => {
      delete performance.now;
      Object.defineProperty(Event.prototype, "timeStamp", timeStamp);
      window.setTimeout = realTimeout;
      for (const call of held) realTimeout(...call);
    };
  },

  style(selector, declarations) {
    document.styleSheets[0].insertRule(`${selector} { ${declarations} }`);
  },

  /** The first enabled button with this selector or this start of its label. An open dialog hides the rest. */
  button(name) {
    if (/^(\.|dialog )/.test(name)) return document.querySelector(`${name}:enabled`);
    const buttons = (document.querySelector("dialog") ?? document).querySelectorAll("button:enabled");
    return [...buttons].find((button) => (button.ariaLabel ?? button.textContent).startsWith(name));
  },

  /** Its middle, once nothing covers that. */
  spot(name) {
    return this.until(() => {
      const button = this.button(name);
      if (!button) return null;
      button.scrollIntoView({ block: "nearest" });
      const { left, top, width, height } = button.getBoundingClientRect();
      const spot = [left + width / 2, top + height / 2];
      return button.contains(document.elementFromPoint(...spot)) && spot;
    }, name);
  },

  /** How many presses of Tab lead to it. With the focus nowhere, one will tell more. */
  async tabsTo(name) {
    const button = await this.until(() => this.button(name), name);
    const area = document.querySelector("dialog") ?? document;
    const stops = [...area.querySelectorAll("a, button, input, select, textarea, [tabindex]")].filter(
      (stop) => !stop.disabled && stop.tabIndex >= 0 && !stop.closest("[inert]"),
    );
    const now = stops.indexOf(document.activeElement);
    return now < 0 ? 1 : stops.indexOf(button) - now;
  },

  /** A warning, or else the next decision of a person or the end, after the table has left this step. */
  after(step) {
    return this.until(() => {
      if (document.querySelector("dialog[aria-label='Are you sure?']")) return [step, "warning"];
      const table = document.querySelector(`main.table[aria-busy=false]:not([data-step="${step}"])`);
      const prompt = table?.querySelector(".prompt");
      const handover = ["curtain", "hide-screen"].find((name) => table?.querySelector(`.${name}`));
      const kind = handover ?? prompt?.dataset.decision;
      const isOver = prompt?.textContent.includes("Final scores");
      return (kind || isOver) && [Number(table.dataset.step), kind ?? null];
    }, `a decision after step ${step}`);
  },
};

// The keyboard: arrow keys go to the nearest button in their direction, and single letters are shortcuts.

const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const SIDEWAYS_COST = 2.5;

/** Whether the keyboard was used last, rather than the mouse. */
export const input = { isKeyboard: false };

addEventListener("keydown", () => (input.isKeyboard = true), true);
addEventListener("pointerdown", () => (input.isKeyboard = false), true);

export const isTyping = (event) => event.target.matches?.("input:not([type=checkbox]), textarea, select");

/** The elements in which text is typed. */
export const TEXT_BOXES =
  "textarea, input:not([type=checkbox], [type=radio], [type=range], [type=color], [type=file], [readonly])";

export function followArrow(event) {
  const direction = DIRECTIONS[event.key];
  const area = document.querySelector("dialog[open]") ?? document.querySelector("[data-arrows]");
  if (!direction || !area || event.defaultPrevented || isTyping(event) || event.altKey) return;
  event.preventDefault();
  const stops = [...area.querySelectorAll("button:enabled, a[href], [tabindex='0']")].filter(
    (stop) => stop.offsetParent,
  );
  const from = document.activeElement;
  if (!stops.includes(from)) return stops[0]?.focus();
  const costs = new Map(stops.map((stop) => [stop, cost(centre(from), centre(stop), direction)]));
  const [nearest] = stops
    .filter((stop) => costs.get(stop) < Infinity)
    .sort((a, b) => costs.get(a) - costs.get(b));
  nearest?.focus();
}

function centre(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

function cost([x, y], [toX, toY], [across, down]) {
  const ahead = (toX - x) * across + (toY - y) * down;
  const sideways = Math.abs((toX - x) * down + (toY - y) * across);
  return ahead > 2 ? ahead + SIDEWAYS_COST * sideways : Infinity;
}

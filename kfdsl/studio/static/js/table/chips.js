// @ts-check
// Keeps the pieces of a village from covering one another. Each has its usual spot on its tile, and where that
// is taken, it moves to the nearest that is free, but not so far that it would seem to be on another tile.

/** @typedef {{left: number, top: number, width: number, height: number}} Box */

const CHIPS = [".workers", ".herd", ".holds", ".attached"]; // the earlier ones keep their spots
const GAP = 2;
const STEP = 3;
const REACH = 20;

const steps = Array.from({ length: 2 * REACH + 1 }, (_, index) => (index - REACH) * STEP);
const NUDGES = steps.flatMap((x) => steps.map((y) => [x, y])).sort((a, b) => Math.hypot(...a) - Math.hypot(...b));

/** @type {WeakMap<Element, number[]>} */
const nudged = new WeakMap();

/** @param {Box} one @param {Box} other */
const touches = (one, other, gap = GAP) =>
  one.left < other.left + other.width + gap &&
  other.left < one.left + one.width + gap &&
  one.top < other.top + other.height + gap &&
  other.top < one.top + one.height + gap;

/** @param {Box} one @param {Box} other */
const distance = (one, other) =>
  Math.hypot(
    one.left + one.width / 2 - other.left - other.width / 2,
    one.top + one.height / 2 - other.top - other.height / 2,
  );

/** @param {Box} box @param {DOMRect} area */
const isWithin = ({ left, top, width, height }, area) =>
  left >= area.left && top >= area.top && left + width <= area.right && top + height <= area.bottom;

/** @param {HTMLElement} land */
export function spreadChips(land) {
  const area = /** @type {Element} */ (land.querySelector(".map")).getBoundingClientRect();
  const chips = CHIPS.flatMap((kind) => [.../** @type {NodeListOf<HTMLElement>} */ (land.querySelectorAll(kind))]);
  const boxes = chips.map((chip) => chip.getBoundingClientRect());
  /** @type {Box[]} */
  const taken = [];
  chips.forEach((chip, index) => {
    const { left, top, width, height } = boxes[index];
    const [oldX, oldY] = nudged.get(chip) ?? [0, 0];
    /** @param {number[]} nudge */
    const moved = ([x, y]) => ({ left: left - oldX + x, top: top - oldY + y, width, height });
    const tile = /** @type {Element} */ (chip.closest(".lying")).getBoundingClientRect();
    const farthest = Math.max(distance(moved([0, 0]), tile) + STEP, tile.height / 2);
    /** @param {(box: Box) => boolean} isNear */
    const nearestFree = (isNear) =>
      NUDGES.find((nudge) => {
        const box = moved(nudge);
        return isWithin(box, area) && isNear(box) && !taken.some((other) => touches(box, other));
      });
    // On a tile that is drawn very small, it may have to hang over the edge.
    const [x, y] = nearestFree((box) => distance(box, tile) <= farthest) ??
      nearestFree((box) => touches(box, tile, -STEP)) ?? [0, 0];
    taken.push(moved([x, y]));
    nudged.set(chip, [x, y]);
    if (x !== oldX || y !== oldY) chip.style.setProperty("--nudge", `${x}px, ${y}px`);
  });
}

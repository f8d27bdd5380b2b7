// @ts-check
// Sizes and directions for the style sheets. Older phones have neither container units nor sin() in CSS.

import { redraw } from "./dom.js";

/**
 * The point at this distance, clockwise from straight up.
 * @param {number} degrees
 * @param {number} length
 */
export function towards(degrees, length) {
  const angle = (degrees * Math.PI) / 180;
  return [length * Math.sin(angle), -length * Math.cos(angle)];
}

/**
 * A direction as the custom properties --across and --down, each from -1 to 1.
 * @param {number} degrees
 */
export function bearing(degrees) {
  const [across, down] = towards(degrees, 1).map((share) => share.toFixed(4));
  return { across, down };
}

/** @type {Set<Element>} */
const watched = new Set();

// For a size that changes without a redraw, as when a font arrives.
const observer = new ResizeObserver(() => requestAnimationFrame(redraw));

/**
 * A `drawn` that gives an element's size to its content, as --NAME-width and --NAME-height.
 * A size that the content uses must not depend on that content.
 * @param {string} name
 * @returns {(element: HTMLElement) => void}
 */
export const measuredAs = (name) => (element) => {
  const { width, height } = element.getBoundingClientRect();
  element.style.setProperty(`--${name}-width`, `${width}px`);
  element.style.setProperty(`--${name}-height`, `${height}px`);
  if (!watched.has(element)) watch(element);
};

/** @param {Element} element */
function watch(element) {
  for (const gone of [...watched].filter((each) => !each.isConnected)) {
    observer.unobserve(gone);
    watched.delete(gone);
  }
  observer.observe(element);
  watched.add(element);
}

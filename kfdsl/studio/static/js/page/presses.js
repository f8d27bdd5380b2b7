// No press may answer a question that was not yet on the screen.
//
// A double click or tap, a key that is pressed twice or held down, and a click that was already on its way
// would all land on whatever has just appeared. Such presses are dropped here, before any button hears of them.

import { redraw } from "./dom.js";
import { recall } from "./remembered.js";

const READING_MS = recall("reading-time", 450);
const SAME_SPOT_PIXELS = { mouse: 8, finger: 40 };

let changedAt = -Infinity; // when the latest question appeared
let lockedUntil = -Infinity;
let previous = null; // the latest press that counted
let finger = null; // the latest touch, unless the mouse was used since
let hasChangedSincePress = false;
let isDropping = false; // for the rest of the press that is going on
let lockTimer, releaseTimer;

/** For a question that the user has just asked for, such as a dialog. Only a repeated press is dropped. */
export function expectNewPress() {
  if (READING_MS) [changedAt, hasChangedSincePress] = [performance.now(), true];
}

/** For a question that comes from elsewhere. Every press is dropped until there has been time to read it. */
export function lockPresses() {
  if (!READING_MS) return;
  expectNewPress();
  lockedUntil = changedAt + READING_MS;
  document.body.classList.add("locked");
  clearTimeout(lockTimer);
  lockTimer = setTimeout(() => {
    lockedUntil = performance.now();
    document.body.classList.remove("locked");
    redraw();
  }, READING_MS);
}

export const isLocked = () => document.body.classList.contains("locked");

/** Whether the key or button that is down now went down too early to count. */
export const isEarlyPress = () => isDropping;

function begin(event, isLikePrevious, isSecondClick) {
  clearTimeout(releaseTimer);
  const isRepeated = isSecondClick || (isLikePrevious && event.timeStamp < changedAt + READING_MS);
  isDropping = event.timeStamp < lockedUntil || (hasChangedSincePress && isRepeated);
  if (!isDropping) [previous, hasChangedSincePress] = [event, false];
}

/** A tap gives its mouse events only when the finger lifts, so it counts from when the finger came down. */
function onMouseDown(event) {
  const distance = Math.hypot(event.clientX - previous?.clientX, event.clientY - previous?.clientY);
  begin(finger ?? event, distance <= SAME_SPOT_PIXELS[finger ? "finger" : "mouse"], event.detail === 2);
  drop(event);
}

function onKeyDown(event) {
  if (event.repeat) isDropping ||= hasChangedSincePress;
  else begin(event, event.key === previous?.key, false);
}

function drop(event) {
  if (!isDropping || event.target.closest?.("nav, .replay, input, select, textarea")) return;
  event.preventDefault();
  event.stopPropagation();
}

/** A click comes at the release, so the question may have changed since the press began. */
function onRelease() {
  isDropping ||= previous?.timeStamp < lockedUntil;
  releaseTimer = setTimeout(() => (isDropping = false));
}

addEventListener("pointerdown", (event) => (finger = event.pointerType === "mouse" ? null : event), true);
addEventListener("mousedown", onMouseDown, true);
addEventListener("keydown", onKeyDown, true);
for (const type of ["mouseup", "keyup"]) addEventListener(type, onRelease, true);
for (const type of ["click", "submit"]) addEventListener(type, drop, true);

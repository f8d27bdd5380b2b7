// What kind of screen the page is on. The page is redrawn whenever its size changes.

const COMPACT = matchMedia("(max-width: 959px), (max-height: 559px), (pointer: coarse) and (max-width: 1279px)");
const TOUCH = matchMedia("(pointer: coarse)");

/** Too small for the whole table at once, as a phone or a tablet is. Targets for a finger take more room. */
export const isCompact = () => COMPACT.matches;

export const isTouch = () => TOUCH.matches;

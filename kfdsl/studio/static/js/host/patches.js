// The host pushes only what changed in the view. host/patches.py says how a patch is written.

/** The old value stays as it is, since a view may still be waiting to be shown. */
export function patched(old, patch) {
  if (Array.isArray(patch)) return patch[0];
  if (patch === null || typeof patch !== "object") return patch;
  const copy = Array.isArray(old) ? [...old] : { ...old };
  for (const [key, change] of Object.entries(patch)) copy[key] = patched(old[key], change);
  return copy;
}

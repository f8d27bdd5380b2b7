// What this browser keeps: preferences, and edits that the studio could not take yet. Games and packs are on disk.

export function recall(name, fallback) {
  try {
    return JSON.parse(localStorage.getItem(name)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // Storage is switched off, so the preference lasts until the next reload.
  }
}

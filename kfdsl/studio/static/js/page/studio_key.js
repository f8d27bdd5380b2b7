// @ts-check
// The key in the studio's link, which the studio asks of every request. Each run of the studio has a new one.
//
// It is kept in the browser's storage, which belongs to one port. A cookie would go to every port of the
// computer, and so to other accounts' servers.

import { recall, remember } from "./remembered.js";

const IN_LINK = /^#key=(\w+)/;
const STORED = "studio-key";

/** @type {string | null} A host's page has none. */
let key = null;

/**
 * Takes the key out of the address, now and whenever a link is pasted into this tab.
 * @param {() => void} follow is called for every other change of the address
 */
export function watchAddress(follow) {
  key = recall(STORED, null);
  takeKey(location.pathname);
  addEventListener("hashchange", (event) => takeKey(event.oldURL) || follow());
}

/** @param {string} address what the address bar shows in place of the link */
function takeKey(address) {
  const found = IN_LINK.exec(location.hash);
  if (found) {
    key = found[1];
    history.replaceState(null, "", address);
  }
  return found !== null;
}

/**
 * Gives null if the studio takes neither this tab's key nor the one that last worked in any tab.
 * @param {string} url
 * @param {{method?: string, headers?: Record<string, string>, body?: BodyInit}} request
 * @returns {Promise<Response | null>}
 */
export async function fetchWithKey(url, request) {
  for (const tried of new Set([key, recall(STORED, key)])) {
    const response = await fetch(url, { ...request, headers: { ...request.headers, Authorization: `Bearer ${tried}` } });
    if (response.status === 401) continue;
    key = tried;
    remember(STORED, key);
    return response;
  }
  return null;
}

/**
 * An address for what the browser fetches by itself: a picture, a frame or the target of a link.
 * @param {string} url
 */
export const withKey = (url) => (key ? `${url}${url.includes("?") ? "&" : "?"}key=${key}` : url);

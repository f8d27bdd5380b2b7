// @ts-check
// A browser never asks again for a picture that failed, so one that was wanted during an outage would stay blank.

const RETRY_MS = 3000;

/** @param {Event} event */
function retryLater({ target: picture }) {
  if (!(picture instanceof HTMLImageElement)) return;
  setTimeout(() => picture.isConnected && picture.setAttribute("src", picture.src), RETRY_MS);
}

addEventListener("error", retryLater, true);

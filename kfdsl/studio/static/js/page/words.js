// Small turns of English.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const title = (id) => capital(id.replaceAll("_", " "));

export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const listing = (words) => new Intl.ListFormat("en-GB").format(words);

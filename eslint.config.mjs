// Keeps the page's JavaScript and CSS within what the oldest supported browsers have. Biome looks for faults.

import { realpathSync } from "node:fs";
import { createRequire } from "node:module";

// npx installs the plugins beside ESLint, and not beside this file.
const require = createRequire(realpathSync(process.argv[1]));
const esx = require("eslint-plugin-es-x");
const compat = require("eslint-plugin-compat");
const { default: css } = require("@eslint/css");

const BROWSERS = ["safari 15", "ios_saf 15.0", "chrome 96", "firefox 96"];
const THEIR_YEAR = 2021;

// Newer than ES2021, but in all of those browsers.
const EVERYWHERE = [
  "class-instance-fields",
  "class-private-fields",
  "class-private-methods",
  "class-static-fields",
  "error-cause",
];

// By js/page/older_browsers.js.
const SUPPLIED = [
  "array-prototype-at",
  "array-prototype-findlast-findlastindex",
  "array-prototype-toreversed",
  "array-prototype-tosorted",
  "array-prototype-tospliced",
  "array-prototype-with",
  "map-groupby",
  "object-hasown",
  "string-prototype-at",
];

// Arrays have these methods too, so they are refused only on what is plainly an iterator.
const OF_ITERATORS = ["every", "filter", "find", "flatMap", "forEach", "map", "reduce", "some"];
const ON_AN_ITERATOR =
  `MemberExpression[property.name=/^(${OF_ITERATORS.join("|")})$/]` +
  "[object.callee.property.name=/^(keys|values|entries|matchAll)$/][object.callee.object.name!='Object']";

// Where a browser ignores these, the page only looks plainer.
const DISPENSABLE = {
  allowProperties: [
    "accent-color",
    "appearance",
    "field-sizing",
    "hyphens",
    "outline",
    "resize",
    "scrollbar-color",
    "scrollbar-width",
    "user-select",
  ],
  allowPropertyValues: {
    "align-content": ["start", "end", "safe"],
    "align-self": ["start", "end"],
    "overflow-wrap": ["anywhere"],
  },
  allowSelectors: ["backdrop", "focus-visible"],
};

const allowed = (names) => Object.fromEntries(names.map((name) => [`es-x/no-${name.toLowerCase()}`, "off"]));
const refused = (...selectors) => [
  "error",
  ...selectors.map((selector) => ({ selector, message: "This is too new for the oldest supported browsers." })),
];

export default [
  {
    files: ["**/*.js"],
    plugins: { "es-x": esx, compat },
    settings: {
      "es-x": { aggressive: true },
      browsers: BROWSERS,
      // The page asks whether there are notifications before it uses them.
      polyfills: ["Array.toSorted", "Array.toReversed", "Map.groupBy", "Object.hasOwn", "Notification"],
    },
    rules: {
      ...esx.configs["flat/restrict-to-es2021"].rules,
      ...allowed([...EVERYWHERE, ...SUPPLIED, ...OF_ITERATORS.map((name) => `iterator-prototype-${name}`)]),
      "es-x/no-regexp-lookbehind-assertions": "error",
      "compat/compat": "error",
      "no-restricted-syntax": refused(
        ON_AN_ITERATOR,
        "MemberExpression[property.name=/^(findLastIndex|requestSubmit|checkVisibility|showPicker)$/]",
      ),
    },
  },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/use-baseline": ["error", { available: THEIR_YEAR, ...DISPENSABLE }],
      "no-restricted-syntax": refused("Function[name=/^(a?(sin|cos|tan)|atan2)$/]", "FeatureRange"),
    },
  },
];

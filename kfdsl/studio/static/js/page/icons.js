// The line icons of buttons, on a grid of 24.

import { h } from "./dom.js";

const PATHS = {
  alert: "M12 3 2 20h20zM12 10v4M12 17v.1",
  back: "M15 5l-7 7 7 7",
  bell: "M6 17v-6a6 6 0 0 1 12 0v6l2 1H4zM10 21h4",
  bot: "M5 9h14v10H5zM12 9V5M12 4v.1M9 13v1M15 13v1M2 13v3M22 13v3",
  chart: "M4 4v16h16M9 16v-5M13 16V7M17 16v-7",
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  forward: "M9 5l7 7-7 7",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  grip: "M9 6v.1M15 6v.1M9 12v.1M15 12v.1M9 18v.1M15 18v.1",
  help: "M9 9a3 3 0 1 1 5 2.2c-1.2 1-2 1.5-2 3M12 18v.1",
  hidden: "M3 12s3.5-6 9-6 9 6 9 6-3.5 6-9 6-9-6-9-6zM4 4l16 16",
  left: "M4 4v5h5M4.5 9A8 8 0 1 1 5 16",
  list: "M9 6h11M9 12h11M9 18h11M4 6v.1M4 12v.1M4 18v.1",
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  play: "M7 4v16l13-8z",
  plus: "M12 5v14M5 12h14",
  remark: "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12h5",
  redo: "M15 4l5 5-5 5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  right: "M20 4v5h-5M19.5 9A8 8 0 1 0 19 16",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 21 21",
  tick: "M4 13l5 5L20 7",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  trophy: "M7 4h10v6a5 5 0 0 1-10 0zM7 6H3c0 3 1 5 4 5M17 6h4c0 3-1 5-4 5M12 15v5M8 20h8",
  undo: "M9 4 4 9l5 5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));

export const iconButton = (name, label, onclick, props = {}) =>
  h(
    "button.square",
    { key: label, type: "button", title: label, "aria-label": label, onclick, ...props },
    icon(name),
  );

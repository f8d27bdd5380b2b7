// A tile's picture, as the pack now draws it.

import { h } from "../page/dom.js";
import { withKey } from "../page/studio_key.js";

export function picture(tile, upgraded = false) {
  if (!tile.look) return h(".tile-picture.undrawn", "?");
  const query = new URLSearchParams({ tile: tile.id, upgraded, look: tile.look });
  const typed = tile.pictures?.[Number(upgraded)]; // a preview brings its pictures along
  return h("img.tile-picture", {
    loading: "lazy",
    src: typed ? `data:image/svg+xml,${encodeURIComponent(typed)}` : withKey(`api/pack/tile.svg?${query}`),
    alt: "",
    draggable: "false",
  });
}

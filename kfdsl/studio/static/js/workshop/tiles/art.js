// A tile's art: the path of its picture, and a button that copies a picture into the pack.

import { h } from "../../page/dom.js";
import { icon } from "../../page/icons.js";
import { tell } from "../../page/notices.js";
import { boxProps, field } from "../forms/fields.js";
import { post } from "../pack.js";

async function upload(tile, input) {
  const [file] = input.files;
  const answer = file && (await post(`/art?${new URLSearchParams({ tile })}`, file));
  input.value = "";
  if (answer) tell(`the picture is copied to ${answer.result}`);
}

export function artField(tile) {
  const address = ["tiles", tile.id, "art"];
  return field(address, "Art", [
    h("input", boxProps(address, { placeholder: "No picture" })),
    h("input", {
      key: "file",
      id: "art-file",
      type: "file",
      hidden: true,
      accept: "image/png, image/jpeg, image/webp, image/gif",
      onchange: ({ target }) => upload(tile.id, target),
    }),
    h(
      "button",
      { type: "button", onclick: () => document.getElementById("art-file").click() },
      icon("upload"),
      "Choose a picture",
    ),
  ]);
}

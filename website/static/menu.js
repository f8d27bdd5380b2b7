// What the site adds to the studio's page: where the work is kept, the way to other packs, and links.

import { cancelButton, closeDialog, openDialog } from "./static/js/page/dialog.js";
import { h, redraw } from "./static/js/page/dom.js";
import { additions } from "./static/js/page/frame.js";
import { tell } from "./static/js/page/notices.js";
import { attempt, call, download, Refusal } from "./static/js/page/server.js";
import { settled, workshop } from "./static/js/workshop/pack.js";

const IN_LINK = /^#pack=([^/]*)\/(.*)/;
const LONGEST_LINK = 30_000;

let isKept = true;

function action(label, task) {
  async function onclick() {
    closeDialog();
    await settled();
    await attempt(task);
  }
  return h("button", { type: "button", onclick }, label);
}

const downloadAll = () => action("Download all my work", () => download("/site/work"));

async function closePack() {
  await call("POST", "/site/close");
  location.hash = "#/tiles";
}

/** The pack is after the #, which a browser sends to no host. */
async function showLink() {
  const response = await fetch("api/pack/export/pack");
  if (!response.ok) throw new Refusal((await response.json()).message);
  const name = response.headers.get("Content-Disposition").split("''")[1].replace(/(%\w\w)+/g, "_");
  const bytes = new Uint8Array(await response.arrayBuffer()).subarray(0, LONGEST_LINK);
  const letters = btoa(String.fromCharCode(...bytes)).replaceAll("=", "");
  const link = new URL(`#pack=${name}/${letters}`, location).href;
  if (link.length > LONGEST_LINK) throw new Refusal("this pack is too large for a link: export it as one file to send");
  const copy = () => navigator.clipboard.writeText(link).then(closeDialog).then(() => tell("the link is copied"));
  openDialog(() => ({
    title: "A link to this pack",
    body: [
      h("p", "The link holds the pack as it is now. Whoever opens it gets a copy of their own."),
      h("input", { value: link, readonly: true, "aria-label": "Link", onfocus: ({ target }) => target.select() }),
    ],
    actions: [cancelButton("Close"), h("button.primary", "Copy")],
    submit: copy,
  }));
}

/** Takes the pack out of the address, so that a reload opens no second copy. */
async function openLink() {
  const [, name, letters] = IN_LINK.exec(location.hash) ?? [];
  if (!letters) return;
  history.replaceState(null, "", "#/tiles");
  await settled();
  await attempt(async () => {
    await call("POST", "/site/link", { name, letters });
    tell("this is your own copy of the pack in the link");
  });
}

function openMenu() {
  navigator.storage.persist?.();
  openDialog(() => ({
    title: "Your work is in this browser",
    body: [
      h("p", "Your packs, unsaved edits and games are kept by this browser, on this computer. Nothing is sent anywhere."),
      h("p", "They go if you clear this site's data or close a private window, and Safari drops them after a week without a visit. So download what you want to keep."),
    ],
    actions: [downloadAll(), !workshop.pack?.start && [action("Share as a link", showLink), action("Open another pack", closePack)]],
  }));
}

const warning = () =>
  h(
    ".banner.lost",
    { role: "alert" },
    "This browser cannot store your latest work, which lasts only while the studio is open. Make room on the disk, or download it. ",
    downloadAll(),
  );

export function addToTheStudio(channel) {
  additions.button = () => h("button.quiet.my-work", { onclick: openMenu }, "My work");
  additions.place = "this browser";
  additions.banner = () => !isKept && warning();
  addEventListener("beforeunload", (event) => isKept || event.preventDefault());
  channel.addEventListener("message", ({ data }) => {
    if (data.isKept !== !isKept) return;
    isKept = data.isKept;
    redraw();
  });
  addEventListener("hashchange", openLink);
  redraw();
  return openLink();
}

// A hosted table's links, to copy or to scan.

import { cancelButton, openDialog } from "../page/dialog.js";
import { h, redraw } from "../page/dom.js";
import { icon } from "../page/icons.js";

/** One QR code shows at a time, so that nobody scans a neighbour's. */
export function openLinks(title, links, more = null) {
  let [scanned, copied] = [links.length === 1 ? links[0] : null, null];

  async function copy(each, { currentTarget }) {
    currentTarget.closest("li").querySelector("input").select();
    // Without HTTPS a page has only the older way to copy.
    if (navigator.clipboard) await navigator.clipboard.writeText(each.link);
    else document.execCommand("copy");
    copied = each;
    redraw();
  }

  const row = (each) =>
    h(
      "li",
      h("b", each.name),
      h("input", { readonly: true, value: each.link, "aria-label": `${each.name}: link` }),
      h("button", { type: "button", onclick: (event) => copy(each, event) }, icon(each === copied ? "tick" : "copy"), "Copy"),
      h(
        "button.option",
        { type: "button", "aria-pressed": each === scanned, onclick: () => (scanned = each === scanned ? null : each) },
        "QR code",
      ),
      each === scanned && h("img", { src: each.qr, alt: `${each.name}: link as a QR code` }),
    );

  openDialog(() => ({
    title,
    kind: "links",
    isSticky: true,
    body: [
      h("p.hint", "Send each link only to whom it is for. The host's page can renew one that is lost."),
      h("ul", links.map(row)),
    ],
    actions: [more, cancelButton("Close")],
  }));
}

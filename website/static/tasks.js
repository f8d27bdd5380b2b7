// What the browser does for replacements.py. It runs in the service worker, for which Python can wait.

import makeBidi from "./bidi.js";
import loadHighs from "./highs.js";

let highs, bidi;

/** Solves an integer programme in the LP format. */
export async function optimum(programme, nodes, _, part) {
  const compiled = highs ? null : await WebAssembly.compile(await (await part("later-highs.wasm")).arrayBuffer());
  highs ??= await loadHighs({ instantiateWasm: (given, done) => WebAssembly.instantiate(compiled, given).then(done) });
  const { Status, Columns } = highs.solve(programme, { mip_rel_gap: 0, mip_max_nodes: nodes, output_flag: false });
  return JSON.stringify(Status === "Optimal" ? Columns : null);
}

/** The level of each letter. */
export const levels = (text, direction) => (bidi ??= makeBidi()).getEmbeddingLevels(text, direction).levels;

const decoded = (file) => createImageBitmap(new Blob([file]));
const penFor = (width, height) => new OffscreenCanvas(width, height).getContext("2d");

/** The number of pixels, or 0 for what is no picture. */
export const area = (file) => decoded(file).then(({ width, height }) => String(width * height), () => "0");

export async function cropped([width, height], paper, polygon, file) {
  const [picture, pen] = [await decoded(file), penFor(width, height)];
  for (const point of polygon) pen.lineTo(...point);
  if (polygon.length) pen.clip();
  Object.assign(pen, { fillStyle: paper, imageSmoothingQuality: "high" }).fillRect(0, 0, width, height);
  const scale = Math.max(width / picture.width, height / picture.height);
  const [across, down] = [picture.width * scale, picture.height * scale];
  pen.drawImage(picture, (width - across) / 2, (height - down) / 2, across, down);
  return pen.canvas.convertToBlob();
}

export async function pixels(file) {
  const picture = await decoded(file);
  const pen = penFor(picture.width, picture.height);
  pen.drawImage(picture, 0, 0);
  return pen.getImageData(0, 0, picture.width, picture.height).data;
}

// @ts-check
// Takes apart what archive.py has put together.

/**
 * A line of JSON, and the bytes after it.
 * @param {ArrayBuffer} buffer
 * @returns {[any, Uint8Array<ArrayBuffer>]}
 */
export function headAndBytes(buffer) {
  const bytes = new Uint8Array(buffer);
  const end = bytes.indexOf(10);
  return [JSON.parse(new TextDecoder().decode(bytes.subarray(0, end))), bytes.subarray(end + 1)];
}

/** @param {ArrayBuffer} archive */
export function filesIn(archive) {
  const [sizes, bytes] = headAndBytes(archive);
  const files = new Map();
  let start = 0;
  for (const [name, size] of sizes) files.set(name, bytes.subarray(start, (start += size)));
  return files;
}

// A worker with Python in it. The one called "studio" answers the page and keeps its files. Others run batches.

import { filesIn } from "./archive.js";
import manifest from "./manifest.js";
import { loadPyodide } from "./parts/pyodide.mjs";
import * as pool from "./pool.js";

const home = new URL(".", location).pathname;
const FOLDER = `/browser${home}`.slice(0, -1); // also the name of the database
const STARTED = "gc.freeze(); gc.enable()";
const CHANGES_NOTHING = /\.(svg|ttf)$|\/(preview|complete)(-text)?$/;

/** Python cannot wait for a promise, so this waits for the service worker. It gives bytes, or why it failed. */
function fetchNow(path, body) {
  const request = new XMLHttpRequest();
  request.open(body ? "POST" : "GET", path, false);
  request.responseType = "arraybuffer";
  request.send(body);
  return request.status === 200 ? request.response : new TextDecoder().decode(request.response);
}

function unpack({ FS }, archive) {
  for (const [path, bytes] of filesIn(archive)) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")), 0o700);
    FS.writeFile(path, bytes, { canOwn: true });
  }
}

async function startPython() {
  const [python, files] = await Promise.all([
    loadPyodide({ indexURL: `${home}parts/` }),
    fetch("parts/python").then((response) => response.arrayBuffer()),
  ]);
  unpack(python, files);
  function fetchPackage(name) {
    const archive = `later-${name}` in manifest && fetchNow(`parts/later-${name}`);
    if (typeof archive === "string") throw new Error(`${name} is not fetched yet: go online, and reload`);
    if (archive) unpack(python, archive);
    delete manifest[`later-${name}`];
    return Boolean(archive);
  }
  python.registerJsModule("browser", { ...pool, fetchPackage, ask: (task, body) => fetchNow(`tasks/${task}`, body) });
  // Nothing that a start makes is garbage, and looking for some takes a fifth of its time.
  python.runPython("import gc; gc.disable(); import website.replacements");
  return python;
}

async function serve(channel) {
  const python = await startPython();
  const { FS } = python;
  const sync = (isReading) =>
    new Promise((resolve, reject) => FS.syncfs(isReading, (error) => (error ? reject(error) : resolve())));
  FS.mkdirTree(FOLDER);
  FS.mount(FS.filesystems.IDBFS, {}, FOLDER);
  await sync(true);
  const site = python.pyimport("website.server").Site(FOLDER);
  python.runPython(STARTED);
  let keeping = Promise.resolve();
  const report = (error) => channel.postMessage({ isKept: !error });
  channel.onmessage = async ({ data: { id, asked } }) => {
    if (!asked) return;
    const answer = await site.answer(...asked);
    // The page hears of a change only once the browser has stored it, or has refused to.
    if (!CHANGES_NOTHING.test(asked[1])) await (keeping = keeping.then(() => sync(false)).then(report, report));
    channel.postMessage({ id, answer });
  };
  channel.postMessage({ isStarted: true });
}

if (self.name === "studio") {
  const channel = new BroadcastChannel(`kfdsl ${home}`);
  const fail = (error) => channel.postMessage({ failure: `${error?.message ?? error}. Reload to try again.` });
  addEventListener("unhandledrejection", ({ reason }) => fail(reason));
  serve(channel);
} else {
  const starting = startPython().then((python) => {
    python.runPython(STARTED);
    return python.pyimport("website.jobs").run;
  });
  addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
  addEventListener("message", async ({ data }) => postMessage((await starting)(...data)));
}

// Stands where the installed studio has its server. It keeps the site's files, and passes requests on to Python.

import { filesIn, headAndBytes } from "./archive.js";
import manifest from "./manifest.js";
import * as tasks from "./tasks.js";

const home = new URL(self.registration.scope).pathname;
const channel = new BroadcastChannel(`kfdsl ${home}`);
const store = () => caches.open(channel.name);
const TYPES = {
  css: "text/css",
  html: "text/html",
  js: "text/javascript",
  mjs: "text/javascript",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};
// The page has its policy in itself. This one is for the workers, which may reach no other host either.
const POLICY = "default-src 'self' 'unsafe-eval'";

const waiting = new Map(); // the requests that Python has not answered, by id
let pageFiles;

/** A part of the site, which is fetched, checked and unpacked once. */
async function part(name) {
  const [{ file, integrity }, cache] = [manifest[name], await store()];
  if (!(await cache.match(file))) {
    const { body } = await fetch(file, { integrity });
    await cache.put(file, new Response(body.pipeThrough(new DecompressionStream("gzip"))));
  }
  return cache.match(file);
}

const fetchParts = (isWanted) => Promise.all(Object.keys(manifest).filter(isWanted).map(part));

async function dropOldParts() {
  const [cache, files] = [await store(), Object.values(manifest).map(({ file }) => home + file)];
  for (const old of await cache.keys()) if (!files.includes(new URL(old.url).pathname)) await cache.delete(old);
}

async function askPython(request, path, query) {
  // Only a form of another site would post by navigating.
  if (request.mode === "navigate" && request.method !== "GET") return Response.error();
  const [id, type] = [crypto.randomUUID(), request.headers.get("Content-Type") ?? ""];
  const asked = [request.method, decodeURIComponent(`/${path}`), query, type, await request.arrayBuffer()];
  return new Promise((resolve) => {
    waiting.set(id, { asked, resolve });
    channel.postMessage({ id, asked });
  });
}

channel.onmessage = ({ data: { id, answer, isStarted, isOutdated } }) => {
  if (answer) settle(id, new Response(answer[2], { status: answer[0], headers: answer[1] }));
  // A change is never sent twice, as the Python of a tab that was closed may have made it.
  for (const [each, { asked }] of isStarted || isOutdated ? waiting : []) {
    if (isStarted && asked[0] === "GET") channel.postMessage({ id: each, asked });
    else settle(each, Response.error());
  }
};

function settle(id, response) {
  waiting.get(id)?.resolve(response);
  waiting.delete(id);
}

async function respond(request, path, query) {
  const [folder, name] = path.split("/");
  if (folder === "api" || folder === "fonts") return askPython(request, path, query);
  if (folder === "tasks" && request.mode !== "navigate") {
    const [given, bytes] = headAndBytes(await request.arrayBuffer());
    return new Response(await tasks[name](...given, bytes, part));
  }
  const headers = { "Content-Type": TYPES[path.split(".").pop()] ?? "", "Content-Security-Policy": POLICY };
  if (folder === "parts") return new Response((await part(name)).body, { headers });
  if (path === "manifest.js") return new Response(`export default ${JSON.stringify(manifest)}`, { headers });
  pageFiles ??= filesIn(await (await part("page")).arrayBuffer());
  if (path === "index.html") headers["Content-Security-Policy"] = "frame-ancestors 'none'";
  return pageFiles.has(path) ? new Response(pageFiles.get(path), { headers }) : fetch(request);
}

// A new version fetches all of itself first, so that it never works worse offline than the old one.
addEventListener("install", (event) =>
  event.waitUntil(fetchParts((name) => self.registration.active || !name.startsWith("later-"))),
);
addEventListener("activate", (event) => event.waitUntil(dropOldParts().then(() => self.clients.claim())));
addEventListener("message", (event) => {
  if (event.data === "fetch the rest") event.waitUntil(fetchParts(() => true));
  else event.waitUntil(self.skipWaiting().then(() => self.clients.claim()).catch(() => {}));
});
addEventListener("fetch", (event) => {
  const { pathname, search } = new URL(event.request.url);
  if (!event.request.url.startsWith(self.registration.scope)) return;
  const answer = respond(event.request, pathname.slice(home.length) || "index.html", search.slice(1));
  event.respondWith(answer.catch(({ message }) => Response.json({ message }, { status: 500 })));
});

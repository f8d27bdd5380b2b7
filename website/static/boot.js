// The first script: it waits for the service worker, starts Python if no other tab has, and loads the studio's page.

const home = new URL(".", location).pathname;
const loading = document.getElementById("loading");
const channel = new BroadcastChannel(`kfdsl ${home}`);

function fail(reason) {
  document.body.append(loading);
  loading.querySelector("progress").hidden = true;
  loading.querySelector("p").textContent = `The studio cannot run: ${reason} What this browser has kept is safe.`;
}

async function controlled() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) throw new Error("It needs an address with https, and a window that may store data.");
  const changed = new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve));
  const registering = serviceWorker.register("service_worker.js", { type: "module", updateViaCache: "none" });
  if (serviceWorker.controller) {
    registering.catch(() => {}); // offline
    const { waiting } = await serviceWorker.ready;
    const others = await navigator.locks.query();
    // A new version takes over at a start, if no other tab runs the old one.
    if (!waiting || others.held.some(({ name }) => name === channel.name)) return;
    channel.postMessage({ isOutdated: true }); // the old one cannot end while a request waits in it
    waiting.postMessage("take over");
    await changed;
    return new Promise(() => location.reload());
  }
  const { installing, active } = await registering;
  active?.postMessage("take over"); // after a reload that went past it
  await new Promise((resolve, reject) => {
    changed.then(resolve);
    installing?.addEventListener("statechange", () => {
      if (installing.state === "redundant") reject(new Error("It could not be fetched and stored. Reload to try again."));
    });
  });
}

/** One tab runs Python for all, so that only one ever writes. When it closes, the next takes its place. */
function runPython() {
  new Worker("python.js", { type: "module", name: "studio" }).onerror = ({ message }) => fail(message ?? "Reload to try again.");
  return new Promise(() => {});
}

async function start() {
  await controlled();
  navigator.locks.request(channel.name, runPython);
  const page = new DOMParser().parseFromString(await (await fetch("static/index.html")).text(), "text/html");
  document.querySelector("link[rel=icon]").remove();
  document.head.append(...page.querySelectorAll("link"));
  await import("./static/js/page/older_browsers.js");
  await import("./static/js/main.js");
  const { addToTheStudio } = await import("./menu.js");
  await fetch("api/pack/forms");
  await addToTheStudio(channel);
  loading.remove();
  navigator.serviceWorker.controller.postMessage("fetch the rest");
}

channel.addEventListener("message", ({ data }) => data.failure && fail(data.failure));
start().catch(({ message }) => fail(message));

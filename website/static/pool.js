// Workers that run the items of a batch, one for each core. They start when there is work, and end when idle.

const MOST_WORKERS = 16; // each holds a Python of its own
const IDLE_MS = 120_000;

export const cores = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);

const idle = [];
let timer;

/** Starts calling a pickled function on pickled items. `stop` ends even the calls that are running. */
export function runBatch(pickledFunction, items) {
  const [busy, results, waiting] = [new Set(), [], items.entries()];
  async function work() {
    const worker = idle.pop() ?? new Worker("python.js", { type: "module" });
    busy.add(worker);
    for (const [index, item] of waiting) {
      results[index] = await new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = (event) => {
          event.preventDefault(); // or the studio's own worker would fail with it
          reject(new Error(event.message ?? "a worker could not start"));
        };
        worker.postMessage([pickledFunction, item]);
      });
    }
    busy.delete(worker);
    idle.push(worker);
    clearTimeout(timer);
    timer = setTimeout(() => end(idle.splice(0)), IDLE_MS);
  }
  return { results: Promise.all(items.slice(0, cores).map(work)).then(() => results), stop: () => end(busy) };
}

function end(workers) {
  for (const worker of workers) worker.terminate();
}

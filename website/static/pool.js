// Workers that run the items of batches, one for each core. They start when there is work, and end when idle.

const MOST_WORKERS = 16; // each holds a Python of its own
const IDLE_MS = 120_000;

export const cores = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);

const running = new Map(); // each worker's item, or null
let queue = [];
let timer;

/** Gives the pickled result. `owner` is the job that wants it. */
export function run(owner, ...pickled) {
  return new Promise((resolve, reject) => {
    queue.push({ owner, pickled, resolve, reject });
    handOut();
  });
}

/** Gives up a job's items, even those that are running. */
export function drop(owner) {
  queue = queue.filter((item) => item.owner !== owner);
  end((item) => item?.owner === owner);
  handOut();
}

function end(isDone) {
  for (const [worker, item] of running) {
    if (!isDone(item, worker)) continue;
    worker.terminate();
    running.delete(worker);
  }
}

function handOut() {
  clearTimeout(timer);
  timer = setTimeout(() => end((item) => !item), IDLE_MS);
  while (queue.length) {
    const worker = [...running].find(([, item]) => !item)?.[0] ?? (running.size < cores && newWorker());
    if (!worker) return;
    running.set(worker, queue.shift());
    worker.postMessage(running.get(worker).pickled);
  }
}

function newWorker() {
  const worker = new Worker("python.js", { type: "module" });
  worker.onmessage = ({ data }) => {
    running.get(worker).resolve(data);
    running.set(worker, null);
    handOut();
  };
  worker.onerror = (event) => {
    event.preventDefault();
    running.get(worker)?.reject(new Error(event.message ?? "a worker could not start"));
    end((_, each) => each === worker);
    handOut();
  };
  return worker;
}

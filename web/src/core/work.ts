// Slow work, in workers. A static host cannot share memory with them, so a task is cancelled by ending its worker.

import type { Reply, Tasks } from "./worker";

/** A cancelled task gets this many milliseconds to end by itself, since a used worker is quicker than a new one. */
const GRACE = 150;
const MAX_IDLE = 2;
/** Once a task has run for this many milliseconds, a spare worker is started, so that the next need not wait for one. */
const SLOW = 60;

const idle: Worker[] = [];
let module: WebAssembly.Module | undefined;

export function shareModule(compiled: WebAssembly.Module): void {
  module = compiled;
  idle.push(spawn());
}

function spawn(): Worker {
  const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.addEventListener("error", () => idle.includes(worker) && idle.splice(idle.indexOf(worker), 1));
  worker.postMessage(module);
  return worker;
}

/** The promise of a cancelled task is never settled, so that no stale answer is acted on. */
export function work<Name extends keyof Tasks>(
  name: Name,
  given: Parameters<Tasks[Name]>,
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return;
    const worker = idle.pop() ?? spawn();
    const sparing = setTimeout(() => idle.length === 0 && idle.push(spawn()), SLOW);
    let ending: ReturnType<typeof setTimeout> | undefined;
    const cancel = () => {
      ending = setTimeout(() => worker.terminate(), GRACE);
    };
    const settle = (reply: Reply) => {
      clearTimeout(sparing);
      clearTimeout(ending);
      signal?.removeEventListener("abort", cancel);
      if (("error" in reply && reply.isFatal) || idle.length >= MAX_IDLE) worker.terminate();
      else idle.push(worker);
      if (signal?.aborted) return;
      if ("error" in reply) reject(new Error(reply.error));
      else resolve(reply.result as Awaited<ReturnType<Tasks[Name]>>);
    };
    signal?.addEventListener("abort", cancel);
    worker.onmessage = ({ data }: MessageEvent<Reply>) => settle(data);
    worker.onerror = () => settle({ error: "the solver could not be started", isFatal: true });
    worker.postMessage({ name, given });
  });
}

let queue: Promise<unknown> = Promise.resolve();

/** For quick tasks that come by the dozen, which should take turns in one worker. */
export function workInTurn<Name extends keyof Tasks>(name: Name, given: Parameters<Tasks[Name]>) {
  const result = queue.then(() => work(name, given));
  queue = result.catch(() => undefined);
  return result;
}

export function randomSeed(): number {
  return crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
}

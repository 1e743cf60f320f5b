// Keeping the site for offline use fetches all of it, so that waits for the first move, or for a quiet while.

const QUIET = 20_000;

let isAsked = false;

export function keepOffline(): void {
  if (isAsked || !import.meta.env.PROD) return;
  isAsked = true;
  // Where service workers are forbidden, the site still works online.
  Promise.resolve()
    .then(() => navigator.serviceWorker.register("./service-worker.js"))
    .catch(() => undefined);
}

export function keepOfflineSoon(): void {
  setTimeout(keepOffline, QUIET);
}

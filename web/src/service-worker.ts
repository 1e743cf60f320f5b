// Keeps every file of one build, so that the site works offline. A new build takes over once its tabs are closed.

/** The build puts this before the script. */
declare const BUILD: { version: string; files: string[] };

/** TypeScript cannot have the types of a page and of a service worker in one project. */
interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** Several copies of the site may share a host, and with it their caches. */
const FAMILY = `anydoku ${location.pathname} `;
const CACHE = FAMILY + BUILD.version;

function on(type: string, handle: (event: WorkerEvent) => void): void {
  addEventListener(type, (event) => handle(event as WorkerEvent));
}

on("install", (event) => {
  const fresh = BUILD.files.map((file) => new Request(file, { cache: "no-cache" }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(fresh)));
});

on("activate", (event) => {
  const isOld = (name: string) => name.startsWith(FAMILY) && name !== CACHE;
  const { clients } = self as unknown as { clients: { claim(): Promise<void> } };
  const cleared = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => clients.claim()));
});

on("fetch", (event) => {
  const address = event.request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const kept = caches.match(address, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});

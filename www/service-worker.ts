// Keeps a whole release for use offline. Each release's files have addresses of their own, so none can mix.
// A new service worker waits until the old one's tabs are closed, and they keep their files until then.

/** From scripts/site.js. The page comes with the script, since the host may have a newer one by now. */
declare const RELEASE: { name: string; page: string; files: string[] };

// TypeScript's own types for a service worker cannot stand beside those for the page.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  addEventListener(type: "install" | "activate" | "fetch", listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
// Several copies of the site, and other sites, may share an origin.
const PREFIX = `statepoint-playground ${scope} `;
const CACHE = PREFIX + RELEASE.name;

/** The oldest first. */
async function releases(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX));
}

/** The page comes last, so a release that has one is whole. */
async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll(RELEASE.files);
  await cache.put(scope, new Response(RELEASE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function activate(): Promise<void> {
  const all = await releases();
  await Promise.all(all.slice(0, all.indexOf(CACHE)).map((older) => caches.delete(older)));
  await self.clients.claim();
}

async function newestPage(): Promise<Response> {
  for (const cacheName of (await releases()).reverse()) {
    const page = await caches.match(scope, { cacheName });
    if (page) return page;
  }
  return Response.error();
}

async function keptOrFetched(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  if (request.mode !== "navigate") event.respondWith(keptOrFetched(request));
  // Online, the host's page always wins, so a new release shows at the next load.
  else if ([scope, `${scope}index.html`].includes(origin + pathname))
    event.respondWith(fetch(request).catch(newestPage));
});

export {};

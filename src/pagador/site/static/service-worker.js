/**
 * Keeps a copy of the site for when the network fails. The network is asked first, so a reader
 * who is online always sees the latest build.
 */

/**
 * Filled in by offline.py. A bundle is kept whole once a page has asked for any of its files.
 * @type {{version: string, precached: string[], bundles: string[][]}}
 */
const BUILD = { version: "", precached: [], bundles: [] };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const ROOT = worker.registration.scope;
// Other sites may share the origin, under other sub-paths.
const PREFIX = `pagador ${ROOT} `;
const CACHE = PREFIX + BUILD.version;
const PATIENCE_MS = 3000;

/** After the network has been too slow once, copies are served at once until this time. */
let slowUntil = 0;

/**
 * One key for a file, however its address is written.
 * @param {string} address
 */
const keyOf = (address) => address.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");

/** @param {string} path */
const fresh = (path) => new Request(path, { cache: "no-cache" });

/** @type {Map<string[], Promise<void>>} bundles on their way into the cache */
const arriving = new Map();

/** @param {string[]} bundle */
async function download(bundle) {
  const cache = await caches.open(CACHE);
  if (!(await cache.match(bundle[0]))) await cache.addAll(bundle.map(fresh));
}

/**
 * Keep the bundle of a file that was asked for. If that fails, the next request tries again.
 * @param {string} address
 */
async function keep(address) {
  const path = keyOf(address).replace(ROOT, "./");
  const bundle = BUILD.bundles.find((files) => files.includes(path));
  if (!bundle) return;
  if (!arriving.has(bundle)) arriving.set(bundle, download(bundle));
  await arriving.get(bundle)?.catch(() => arriving.delete(bundle));
}

async function earlierCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(BUILD.precached.map(fresh));
  // A tool that worked offline before this build still does after it.
  for (const name of await earlierCaches()) {
    const kept = await (await caches.open(name)).keys();
    await Promise.all(kept.map((request) => keep(request.url)));
  }
  await worker.skipWaiting();
}

async function activate() {
  await Promise.all((await earlierCaches()).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const copy = await caches.match(keyOf(request.url), { cacheName: CACHE });
  if (!copy) return fetch(request, { cache: "no-cache" });
  if (Date.now() < slowUntil) return copy;
  return new Promise((resolve) => {
    const patience = setTimeout(() => {
      slowUntil = Date.now() + 10 * PATIENCE_MS;
      resolve(copy);
    }, PATIENCE_MS);
    fetch(request, { cache: "no-cache" })
      .then((response) => resolve(response.status < 500 ? response : copy))
      .catch(() => resolve(copy))
      .finally(() => clearTimeout(patience));
  });
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(Promise.all(event.data.map(keep))));
worker.addEventListener("fetch", (event) => {
  if (event.request.method !== "GET" || !event.request.url.startsWith(ROOT)) return;
  const response = respond(event.request);
  event.respondWith(response);
  event.waitUntil(response.then(() => keep(event.request.url)).catch(() => {}));
});

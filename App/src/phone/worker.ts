import { pause } from "../daemon/streams";
import { Database } from "./database";
import { BrowserCourier, gatheringPause, syncTag } from "./inBrowser";

// The service worker serves the page's files from the phone. It never touches what is stored but to
// send the outbox, so an update cannot lose that.

/** The build defines it: each file's name, and its digest as for `integrity`. */
declare const FILES: Record<string, string>;

interface WorkerEvent extends Event {
  request: Request;
  tag: string;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** TypeScript cannot declare a worker's globals beside a page's. */
interface Worker {
  registration: ServiceWorkerRegistration;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}

const worker = globalThis as unknown as Worker;
const { scope } = worker.registration;
const cachePrefix = `vigil ${scope} `;
const cacheName = cachePrefix + Object.values(FILES).join(" ");
const index = "index.html";

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));

worker.addEventListener("fetch", (event) => {
  const [address = ""] = event.request.url.split(/[?#]/);
  const name = address.startsWith(scope) ? address.slice(scope.length) || index : "";
  if (Object.hasOwn(FILES, name)) event.respondWith(serve(name, event.request));
});

worker.addEventListener("sync", (event) => {
  if (event.tag === syncTag) event.waitUntil(sendOutbox());
});

/** A host in the middle of an upload has old files among the new, and the old version then stays. */
async function install(): Promise<void> {
  const cache = await caches.open(cacheName);
  for (const [name, digest] of Object.entries(FILES)) {
    // Some hosts add a script of their own to each page, or redirect it. The page's policy blocks the script.
    const integrity = name === index ? undefined : digest;
    const response = await fetch(scope + name, { cache: "reload", integrity });
    if (!response.ok) throw new Error(`${name} is missing on the host.`);
    await cache.put(name, new Response(await response.blob(), { headers: response.headers }));
  }
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  const outdated = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(outdated.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function serve(name: string, request: Request): Promise<Response> {
  return (await caches.match(name, { cacheName })) ?? fetch(request);
}

/** If it throws, the browser tries again later. */
async function sendOutbox(): Promise<void> {
  const courier = new BrowserCourier(new Database(), () => {});
  const isSettled = async (): Promise<boolean> => {
    const { log, contact, pairing } = await courier.vault.read();
    return !pairing || contact.settledUpTo === log.lastNumber;
  };
  // A page that is still open goes first, and the relay is then spared a second poll.
  await pause(3 * gatheringPause);
  if (!(await isSettled())) await courier.round();
  if (!(await isSettled())) throw new Error("The relay has not been reached.");
}

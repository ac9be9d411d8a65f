/** Runs on every page: the province picker, and the service worker. */

import { siteUrl } from "./page.js";
import { onProvince, setProvince } from "./province.js";

const picker = document.querySelector("[data-province-picker]");
if (picker instanceof HTMLSelectElement) {
  picker.addEventListener("change", () => setProvince(picker.value));
  onProvince((id) => {
    picker.value = id;
  });
}

async function workOffline() {
  await navigator.serviceWorker.register(siteUrl("service-worker.js"));
  const { active } = await navigator.serviceWorker.ready;
  // On a first visit the worker was not there to see what this page fetched, so tell it.
  new PerformanceObserver((fetched) => {
    active?.postMessage(fetched.getEntries().map((entry) => entry.name));
  }).observe({ type: "resource", buffered: true });
}

// After the load, so that it never competes with the page. Without it the site works online.
addEventListener("load", () => workOffline().catch(() => {}));

// The page's side of www/service-worker.ts.
import { assetUrl } from "./assets.ts";

/** Has the site stored for use offline. The single file has no need, and plain HTTP no service workers. */
export function keepSite(): void {
  if (!document.getElementById("offline-script")) return;
  // A browser may refuse, as in a private window. The site then works online alone.
  navigator.serviceWorker?.register(assetUrl("offline-script")).catch(console.warn);
}

/** Whether the file comes from that store, and not from the network. */
export async function isKept(id: string): Promise<boolean> {
  return Boolean(navigator.serviceWorker?.controller && (await caches.match(assetUrl(id), { ignoreVary: true })));
}

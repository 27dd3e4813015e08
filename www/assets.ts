import { XzReadableStream } from "xz-decompress";

/** The address of one of the site's files, from the `<link>` with this id in index.html. */
export function assetUrl(id: string): string {
  const link = document.getElementById(id);
  if (!(link instanceof HTMLLinkElement)) throw new Error(`index.html has no link #${id}`);
  return link.href;
}

export async function fetchAsset(id: string): Promise<Response> {
  const response = await fetch(assetUrl(id));
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  return response;
}

export async function compileAsset(id: string): Promise<WebAssembly.Module> {
  const { body } = await fetchAsset(id);
  const wasm = body && assetUrl(id).endsWith(".xz") ? new XzReadableStream(body) : body;
  return WebAssembly.compile(await new Response(wasm).arrayBuffer());
}

// Serves a built site on loopback, under a sub-path.
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import sirv from "sirv";

export const SITE = process.env.SITE ?? "dist";
const SUB_PATH = "/some/where";

export async function serveSite(folder = SITE) {
  if (!existsSync(join(folder, "index.html"))) throw new Error(`${folder} holds no site; run "make dist"`);
  // With `dev`, each request reads the folder as it then is, and a browser must ask before it uses its copy.
  const files = sirv(folder, { etag: true, dev: true });
  const server = createServer((request, response) => {
    if (!request.url.startsWith(`${SUB_PATH}/`)) return response.writeHead(404).end();
    request.url = request.url.slice(SUB_PATH.length);
    files(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}/`,
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}

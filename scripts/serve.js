// scripts/tools node scripts/serve.js
// Builds the preview site, serves it, and builds it again when a source changes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, watch } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";

const [HOST, PORT] = ["127.0.0.1", process.env.PORT ?? 8080];

async function build(site) {
  const [status] = await once(spawn(process.execPath, ["scripts/build.js", site], { stdio: "inherit" }), "exit");
  return status === 0;
}

// The first time, a sketch is served until the preview is built. A tab that has it open still finds its files.
const isFirst = !existsSync("target/preview-site/index.html");
if (!(await build(isFirst ? "sketch" : "preview"))) process.exit(1);
const [preview, sketch] = ["preview", "sketch"].map((site) => sirv(`target/${site}-site`, { dev: true, etag: true }));
const server = createServer((request, response) => preview(request, response, () => sketch(request, response)));
server.on("error", ({ message }) => {
  console.error(`${message}. Choose another port with: make serve PORT=8081`);
  process.exit(1);
});
await once(server.listen(PORT, HOST), "listening");
const address = `http://${HOST}:${server.address().port}/`;
console.log(`Open ${address}`);

// One build at a time, and at most one more waits.
let [building, isWaiting] = [Promise.resolve(), false];
function rebuild() {
  if (isWaiting) return;
  isWaiting = true;
  building = building.then(() => {
    isWaiting = false;
    return build("preview");
  });
}
if (isFirst) {
  console.log("That site is not optimised, and is slow on large modules. A faster one is being built.");
  building = build("preview").then((isBuilt) => isBuilt && console.log(`Reload ${address} for the faster site.`));
}
for (const folder of ["src", "www"]) watch(folder, { recursive: true }, rebuild);
watch(".", (_, file) => file === "index.html" && rebuild());

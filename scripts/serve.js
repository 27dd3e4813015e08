// scripts/tools node scripts/serve.js
// Builds the preview site, serves it, and builds it again when a source changes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { watch } from "node:fs";
import { createServer } from "node:http";
import sirv from "sirv";

const [HOST, PORT] = ["127.0.0.1", process.env.PORT ?? 8080];

async function build() {
  const [status] = await once(spawn(process.execPath, ["scripts/build.js", "preview"], { stdio: "inherit" }), "exit");
  return status === 0;
}

if (!(await build())) process.exit(1);
const server = createServer(sirv("target/preview-site", { dev: true, etag: true }));
server.on("error", ({ message }) => {
  console.error(`${message}. Choose another port with: make serve PORT=8081`);
  process.exit(1);
});
server.listen(PORT, HOST, () => console.log(`Open http://${HOST}:${server.address().port}/`));

// One build at a time, and at most one more waits.
let [building, isWaiting] = [Promise.resolve(), false];
function rebuild() {
  if (isWaiting) return;
  isWaiting = true;
  building = building.then(() => {
    isWaiting = false;
    return build();
  });
}
for (const folder of ["src", "www"]) watch(folder, { recursive: true }, rebuild);
watch(".", (_, file) => file === "index.html" && rebuild());

import "../styles/index.css";
import startApp from "app-glue";
import { compileAsset } from "../assets.ts";
import { lookForKeptEngine } from "../workers.ts";

async function start(): Promise<void> {
  const [app] = await Promise.all([compileAsset("app-wasm"), lookForKeptEngine()]);
  await startApp({ module_or_path: app });
}

start().catch((error: unknown) => {
  const loading = document.getElementById("loading");
  if (loading) loading.textContent = `The playground could not start. ${error}`;
  throw error;
});

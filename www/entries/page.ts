import "../styles/index.css";
import startApp from "app-glue";
import { compileAsset } from "../assets.ts";

async function start(): Promise<void> {
  await startApp({ module_or_path: await compileAsset("app-wasm") });
}

start().catch((error: unknown) => {
  const loading = document.getElementById("loading");
  if (loading) loading.textContent = `The playground could not start. ${error}`;
  throw error;
});

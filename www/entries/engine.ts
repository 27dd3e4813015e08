import { initSync } from "worker-glue";
import { serve } from "../serve.ts";

serve(initSync);

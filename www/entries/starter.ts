import { initSync } from "starter-glue";
import { serve } from "../serve.ts";

serve(initSync);

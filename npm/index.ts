import * as engine from "npm-glue";
import wasm from "npm-wasm";
import type { Goal, Grade, Report, Rewrite, RunOptions, Settings, Story } from "./types.js";

export type * from "./types.js";

/** Compiled on first use, from bytes in this very file, so that no bundler has to be told of wasm. */
function started(): typeof engine {
  engine.initSync({ module: wasm });
  return engine;
}

/** Reads LLVM IR as people paste it, verifies it, rewrites it, and verifies the result. */
export function check(source: string, settings: Partial<Settings> = {}): Report {
  return started().check(source, settings) as Report;
}

/** Like `check`, and also prints the rewritten module. */
export function rewrite(source: string, settings: Partial<Settings> = {}): Rewrite {
  return started().rewrite(source, settings) as Rewrite;
}

/** Runs a function under a collector that moves every object at every safepoint. Throws if it cannot start. */
export function run(source: string, settings: Partial<Settings> = {}, options: Partial<RunOptions> = {}): Story {
  return started().run(source, settings, options) as Story;
}

/** All that an answer is graded by. */
export interface Rubric {
  /** One right answer. */
  solution: string;
  goals: Partial<Goal>[];
  settings?: Partial<Settings>;
}

/** Grades an answer to an exercise. Throws if there are no goals, or the solution does not meet them. */
export function grade(answer: string, rubric: Rubric): Grade {
  return started().grade(answer, rubric) as Grade;
}

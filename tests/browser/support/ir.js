// Small modules for tests.

export const P = "ptr addrspace(1)";
export const DECLARATIONS = "declare void @poll()\n";

/** A function that keeps its argument live across `calls` calls. */
export function polling(name, calls = 1) {
  const step = (index) => `  call void @poll()\n  %v${index} = load i64, ${P} %obj\n`;
  const body = Array.from({ length: calls }, (_, index) => step(index)).join("");
  return `define i64 @${name}(${P} %obj) gc "statepoint-example" {\nentry:\n${body}  ret i64 %v0\n}\n\n`;
}

/** The functions `@f0`, `@f1` and so on. */
export function manyFunctions(count, calls = 5) {
  return DECLARATIONS + Array.from({ length: count }, (_, index) => polling(`f${index}`, calls)).join("");
}

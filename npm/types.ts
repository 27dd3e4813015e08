// Generated from src/api by `UPDATE_EXPECT=1 make test-rust`.
export type Settings = { rules: Rules, 
/**
 * Promote stack slots to SSA values before the rewrite.
 */
mem2reg: boolean, 
/**
 * Place safepoint polls before the rewrite, as `place-safepoints` does.
 */
polls?: boolean, 
/**
 * Warn of each cycle that can run without end and without a safepoint.
 */
requirePolls?: boolean, 
/**
 * Judge the text as final IR: leave out the rewrite, and the passes before it.
 */
asWritten?: boolean, 
/**
 * `-spp-rematerialization-threshold`
 */
rematThreshold: number, 
/**
 * `-rs4gc-remat-derived-at-uses`
 */
rematAtUses: boolean, 
/**
 * `-rs4gc-allow-statepoint-with-no-deopt-info`
 */
allowNoDeopt: boolean, 
/**
 * GC strategies, each written as in a comment: `toy-lang addrspaces=1,3`.
 */
strategies: Array<string>, };
export type Rules = "precise" | "llvm";
export type RunOptions = { 
/**
 * By default, `main` or else the first that no other function calls; in a search, all.
 */
function: string | null, 
/**
 * Leave even the functions that hold no statepoint as they are.
 */
asWritten: boolean, 
/**
 * Answers to the choices that a story lists, by name.
 */
choices: { [key in string]: string }, 
/**
 * Try other choices, within a bound, and tell a run that ends in a fault, or else undecided.
 */
search: boolean, 
/**
 * Stop undecided after this many steps.
 */
maxSteps: number, };
export type Report = { schema: number, 
/**
 * The gravest of all. Under LLVM's rules there is none, unless it is `wrong`.
 */
verdict: Verdict | null, 
/**
 * What `safe` takes on trust, in sentences.
 */
assumptions: Array<string>, 
/**
 * In the order of the text.
 */
diagnostics: Array<Diagnostic>, 
/**
 * The functions that have a body.
 */
functions: Array<FunctionSummary>, };
export type Verdict = "safe" | "unsure" | "wrong";
export type Rewrite = { 
/**
 * `None` if nothing could be read. A function that has no rewrite stands in it as it was.
 */
module: string | null, report: Report, };
export type FunctionSummary = { 
/**
 * Without its `@`.
 */
name: string, 
/**
 * The section that holds it, if the text is a program of several modules.
 */
module?: string, strategy: string | null, 
/**
 * Under LLVM's rules there is none, unless it is `wrong`.
 */
verdict: Verdict | null, 
/**
 * After the rewrite, counting those that were written by hand.
 */
statepoints: number, 
/**
 * Those that the text has already.
 */
writtenStatepoints: number, relocates: number, 
/**
 * Why the rewrite did not touch it, as a sentence.
 */
leftAlone: string | null, 
/**
 * From 1.
 */
line: number, 
/**
 * From 1, in characters.
 */
column: number, 
/**
 * From 0, in UTF-16 code units, as JavaScript strings count.
 */
start: number, end: number, };
export type Place = { 
/**
 * From 1.
 */
line: number, 
/**
 * From 1, in characters.
 */
column: number, 
/**
 * From 0, in UTF-16 code units, as JavaScript strings count.
 */
start: number, end: number, };
export type Diagnostic = { 
/**
 * Stable; `statepoint explain` takes it.
 */
code: string, severity: Severity, 
/**
 * Whether it is a note that keeps its function from being `safe`.
 */
unsure: boolean, 
/**
 * IR stands in backticks.
 */
message: string, 
/**
 * The function that holds the place, without its `@`.
 */
function: string | null, 
/**
 * The section that holds it, if the text is a program of several modules.
 */
module?: string, 
/**
 * The same place in the front end's source, if the IR has `!dbg` there.
 */
debug?: DebugLocation, labels: Array<Label>, help: Array<string>, fixes: Array<Fix>, 
/**
 * For `llvm-error`, a small module on which LLVM fails in the same way.
 */
example?: string, 
/**
 * From 1.
 */
line: number, 
/**
 * From 1, in characters.
 */
column: number, 
/**
 * From 0, in UTF-16 code units, as JavaScript strings count.
 */
start: number, end: number, };
export type DebugLocation = { file: string, line: number, 
/**
 * 0 if it is not known.
 */
column: number, 
/**
 * The variable that holds the value at this place.
 */
variable?: string, 
/**
 * The calls that this code was inlined for, the innermost first.
 */
inlinedAt?: Array<DebugLocation>, };
export type Severity = "error" | "warning" | "note";
export type Label = { role: Role, 
/**
 * Its place on the trail of an address, from 1.
 */
step: number | null, message: string, 
/**
 * The same place in the front end's source, if the IR has `!dbg` there.
 */
debug?: DebugLocation, 
/**
 * From 1.
 */
line: number, 
/**
 * From 1, in characters.
 */
column: number, 
/**
 * From 0, in UTF-16 code units, as JavaScript strings count.
 */
start: number, end: number, };
export type Role = "use" | "definition" | "safepoint" | "other";
export type Fix = { title: string, edits: Array<Edit>, };
export type Edit = { replacement: string, 
/**
 * From 1.
 */
line: number, 
/**
 * From 1, in characters.
 */
column: number, 
/**
 * From 0, in UTF-16 code units, as JavaScript strings count.
 */
start: number, end: number, };
export type Story = { schema: number, function: string, 
/**
 * Whether that function ran in its rewritten form.
 */
rewritten: boolean, outcome: Ending, 
/**
 * What the program printed.
 */
output: string, stepCount: number, collections: number, 
/**
 * The first that the run met, and all that were given.
 */
choices: Array<Choice>, 
/**
 * Of a long run, only the first and the last.
 */
steps: Array<Step>, 
/**
 * How many runs a search tried, if there was one.
 */
searched: number | null, };
export type Ending = { kind: EndingKind, 
/**
 * One sentence, with IR in backticks.
 */
message: string, labels: Array<Label>, 
/**
 * The innermost first, and at most 100. Empty if the run finished.
 */
backtrace: Array<StackFrame>, 
/**
 * From 1.
 */
line: number, 
/**
 * From 1, in characters.
 */
column: number, 
/**
 * From 0, in UTF-16 code units, as JavaScript strings count.
 */
start: number, end: number, };
export type EndingKind = "finished" | "fault" | "not-modelled" | "undefined" | "out-of-steps";
export type StackFrame = { function: string, 
/**
 * The same place in the front end's source, if the IR has `!dbg` there.
 */
debug?: DebugLocation, 
/**
 * From 1.
 */
line: number, 
/**
 * From 1, in characters.
 */
column: number, 
/**
 * From 0, in UTF-16 code units, as JavaScript strings count.
 */
start: number, end: number, };
export type Choice = { 
/**
 * `%n`, `@next#2`, `load#1`, `unwind#1`
 */
name: string, value: string, default: string, 
/**
 * Empty for a number.
 */
options: Array<string>, 
/**
 * It decides whether a call unwinds.
 */
unwind: boolean, 
/**
 * The step that met it, or 0 for an argument.
 */
step: number, 
/**
 * From 1.
 */
line: number, 
/**
 * From 1, in characters.
 */
column: number, 
/**
 * From 0, in UTF-16 code units, as JavaScript strings count.
 */
start: number, end: number, };
export type Step = { 
/**
 * From 1.
 */
number: number, function: string, 
/**
 * What it did, with IR in backticks.
 */
sentence: string, collected: boolean, 
/**
 * From 1.
 */
line: number, 
/**
 * From 1, in characters.
 */
column: number, 
/**
 * From 0, in UTF-16 code units, as JavaScript strings count.
 */
start: number, end: number, };
export type Goal = { text: string, 
/**
 * The function of the solution that it is about. By default, the one in which a run starts.
 */
function: string | null, clean: boolean, mostRelocates: number | null, 
/**
 * Parameters, by their names in the solution.
 */
neverRelocated: Array<string>, 
/**
 * The function must name one of them.
 */
strategies: Array<string>, contains: Array<string>, 
/**
 * Each fixes some choices. Whatever the others are, the run must go as the solution's does.
 */
runs: Array<{ [key in string]: string }>, };
export type Grade = { 
/**
 * It meets every goal.
 */
passed: boolean, goals: Array<GradedGoal>, };
export type GradedGoal = { text: string, met: boolean, 
/**
 * What differed, if the goal is not met.
 */
why: string | null, };

// Colours for LLVM IR. Its tokens never span lines, so only the visible text is looked at.
import { type Extension, Prec } from "@codemirror/state";
import { Decoration, type EditorView, MatchDecorator, ViewPlugin, type ViewUpdate } from "@codemirror/view";

const NAME = String.raw`(?:"[^"]*"|[-\w$.]+)`;
const word = (alternatives: string): string => String.raw`(?<![\w.])(?:${alternatives})(?![\w.])`;

const OPCODES = `define declare ret br switch indirectbr invoke callbr resume unreachable cleanupret catchret
  catchswitch fneg f?add f?sub f?mul [usf]div [usf]rem shl [la]shr and x?or (?:extract|insert)(?:element|value)
  shufflevector alloca load store fence cmpxchg atomicrmw getelementptr (?:fp)?trunc (?:z|s|fp)ext fpto[us]i
  [us]itofp ptrto(?:int|addr) inttoptr bitcast addrspacecast [if]cmp phi select freeze call va_arg landingpad
  catchpad cleanuppad statepoint gc\\.relocate gc\\.result`;

/** The first that matches wins. Each gives the class `tok-KIND`. */
const TOKENS: Record<string, string> = {
  comment: ";.*",
  label: `^ *${NAME}:`,
  local: `%${NAME}`,
  global: `@${NAME}`,
  string: 'c?"[^"]*"',
  metadata: String.raw`[!#][-\w$.]+`,
  type: String.raw`addrspace\(\d+\)|${word(String.raw`i\d+|ptr|void|token|label|half|b?float|double|metadata`)}`,
  constant: word(String.raw`-?\d[\w.+]*|null|none|true|false|undef|poison|zeroinitializer`),
  opcode: word(OPCODES.replace(/\s+/g, "|")),
};

const decorations = Object.keys(TOKENS).map((kind) => Decoration.mark({ class: `tok-${kind}` }));

const matcher = new MatchDecorator({
  regexp: new RegExp(
    Object.values(TOKENS)
      .map((pattern) => `(${pattern})`)
      .join("|"),
    "g",
  ),
  decoration: (match) => decorations.find((_, index) => match[index + 1] !== undefined) ?? null,
});

const plugin = ViewPlugin.define(
  (view: EditorView) => ({
    tokens: matcher.createDeco(view),
    update(update: ViewUpdate): void {
      this.tokens = matcher.updateDeco(update, this.tokens);
    },
  }),
  { decorations: (value) => value.tokens },
);

// The highest precedence is drawn innermost, so a token never splits an annotation.
export const syntax: Extension = Prec.highest(plugin);

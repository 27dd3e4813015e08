// The engine's replies for the opening example, which scripts/opening.js recorded during the build.

export interface Message {
  /** Null if the worker has the text already. */
  input: unknown;
}

declare const OPENING: { message: Message; reply: unknown }[];

/** `message` must hold its input. */
export function recordedReply(message: Message): unknown {
  return OPENING.find((recorded) => isSame(recorded.message, message))?.reply;
}

/** Unlike a comparison of JSON, it does not copy a long text. */
function isSame(one: unknown, other: unknown): boolean {
  if (!(one instanceof Object && other instanceof Object)) return one === other;
  const [ones, others] = [Object.entries(one), new Map(Object.entries(other))];
  return ones.length === others.size && ones.every(([key, value]) => isSame(value, others.get(key)));
}

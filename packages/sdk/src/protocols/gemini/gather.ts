import type { Gatherer, Progress } from '../protocol.ts';
import type { Candidate, FunctionCall, GeminiPart, PartialArgument, Reply } from './shapes.ts';

export function answering(reply: Reply, textFor: (index: number) => string): Reply {
  const candidates = reply.candidates?.map(({ index }) => ({
    index,
    content: { role: 'model', parts: [{ text: textFor(index ?? 0) }] },
    finishReason: 'STOP',
  }));
  return { ...reply, candidates };
}

export function gatherCandidates(): Gatherer<Reply, Reply> {
  const whole: Reply = {};
  const gathered = new Map<number, Candidate & { content: { parts: GeminiPart[] } }>();
  const reply = (): Reply => ({ ...whole, candidates: [...gathered.values()] });
  return {
    add({ candidates = [], ...rest }): Progress {
      Object.assign(whole, rest);
      const progress: Progress & { calls: string[] } = { calls: [], end: rest.error ? 'last' : undefined };
      for (const { content, ...candidate } of candidates) {
        const known = gathered.get(candidate.index ?? 0) ?? { content: { parts: [] } };
        gathered.set(candidate.index ?? 0, Object.assign(known, candidate));
        if (candidate.finishReason) progress.end ??= 'near';
        for (const part of content?.parts ?? []) {
          progress.text ||= Boolean(part.text);
          if (part.functionCall) progress.calls.push(addCall(known.content.parts, part.functionCall));
          else known.content.parts.push(part);
        }
      }
      return progress;
    },

    reply,

    refuse(message, sent): Reply[] {
      const said = sent.flatMap(({ candidates = [] }) => candidates);
      const hasSpoken = (at: number): boolean =>
        said.some(
          ({ index = 0, content }) => index === at && content?.parts?.some((part) => part.text && !part.thought),
        );
      return [answering(reply(), (index) => (hasSpoken(index) ? `\n\n${message}` : message))];
    },
  };
}

/** Returns the tool's name. */
function addCall(parts: GeminiPart[], { partialArgs = [], ...piece }: FunctionCall): string {
  const open = piece.name ? undefined : parts.findLast((part) => part.functionCall)?.functionCall;
  const call = open ?? { ...piece, args: structuredClone(piece.args) };
  if (!open) parts.push({ functionCall: call });
  call.args ??= {};
  for (const argument of partialArgs) addArgument(call.args, argument);
  return call.name ?? '';
}

function addArgument(args: object, { jsonPath = '', stringValue, numberValue, boolValue }: PartialArgument): void {
  const steps = [...jsonPath.matchAll(/\.([^.[]+)|\[(\d+)]|\[['"](.+?)['"]]/g)];
  let holder = args;
  for (const [at, [, name, index, quoted]] of steps.entries()) {
    const key = name ?? index ?? quoted ?? '';
    const known: unknown = Object.getOwnPropertyDescriptor(holder, key)?.value;
    const next = steps[at + 1];
    const leaf = stringValue === undefined ? (numberValue ?? boolValue ?? null) : `${known ?? ''}${stringValue}`;
    const value = next ? (known ?? (next[2] ? [] : {})) : leaf;
    // Defined and not assigned, since the model chooses the key and could choose `__proto__`.
    Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
    holder = Object(value);
  }
}

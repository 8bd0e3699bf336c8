import { createHash } from 'node:crypto';

export const textOf = (content) =>
  typeof content === 'string'
    ? content
    : [content ?? []]
        .flat()
        .map((part) => part.text ?? '')
        .join('');

/** The items after the model last spoke. */
export const since = (items, isModels) => items.slice(items.findLastIndex(isModels) + 1);

/** Arguments as a stream sends them, in pieces that are not JSON alone. */
export const halves = (args) => [JSON.stringify(args).slice(0, 5), JSON.stringify(args).slice(5)];

/** Providers read neighbouring messages of one role as a single turn. `at` is the index of its first message. */
export function mergeTurns(messages, partsOf) {
  const turns = [];
  for (const [at, message] of messages.entries()) {
    const role = message.role ?? 'user';
    if (turns.at(-1)?.role !== role) turns.push({ role, at, parts: [] });
    turns.at(-1).parts.push(...partsOf(message));
  }
  return turns;
}

const digest = (data) => createHash('sha256').update(data).digest().subarray(0, 12);
const seal = (mark) => Buffer.concat([mark, digest(mark)]).toString('base64');

/** A signature carries its own check, so the generators need no state. */
export const sign = (text) => seal(digest(text));
export const isSignature = (signature) => signature === seal(Buffer.from(signature, 'base64').subarray(0, 12));

/** A request that the provider would turn down. */
export class Rejection extends Error {
  status: number;
  param: string | null;

  constructor(message, { status = 400, param = null } = {}) {
    super(message);
    this.status = status;
    this.param = param;
  }
}

export const openaiError = ({ status, message, param = null }) => ({
  error: { message, type: status < 500 ? 'invalid_request_error' : 'server_error', param, code: null },
});

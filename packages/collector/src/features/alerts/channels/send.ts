import type { Wording } from '../../../model/wording.ts';
import type { Letter } from '../wording/compose.ts';
import type { Attempt, Format } from './format.ts';
import { FORMATS } from './formats.ts';
import type { Channel } from './open-channel.ts';

const TIMEOUT_MS = 10_000;
const MAX_ANSWER_BYTES = 65_536;

export interface Failure {
  /** Safe to store and show: it holds nothing of the address, the secret or the answer's own text. */
  cause: Wording;
  retryAfterMs?: number;
}

async function readAnswer(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of response.body ?? []) {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MAX_ANSWER_BYTES) break;
  }
  return Buffer.concat(chunks).toString();
}

function causeIn(format: Format, { ok, status }: Response, body: string): Wording | undefined {
  if (status >= 300 && status < 400)
    return { en: `HTTP ${status}: redirects are not followed`, zh: `HTTP ${status}：不跟随重定向` };
  const refusal = format.refusal?.(body);
  if (refusal) return refusal;
  if (!ok) return { en: `HTTP ${status}`, zh: `HTTP ${status}` };
  if (format.confirms?.(body) ?? true) return undefined;
  return {
    en: `HTTP ${status} without the service’s confirmation: check the channel’s type and address`,
    zh: `HTTP ${status}，但没有该服务的确认：请检查渠道的类型和地址`,
  };
}

/** The error's message may name the address, so only its code is kept. */
function causeOf(error: Error, timeoutMs: number): Wording {
  const seconds = timeoutMs / 1000;
  if (error.name === 'TimeoutError') return { en: `No answer within ${seconds} s`, zh: `${seconds} 秒内没有响应` };
  const code = (error.cause as NodeJS.ErrnoException | undefined)?.code;
  const detail = code ? ` (${code})` : '';
  return { en: `The connection failed${detail}`, zh: `连接失败${detail}` };
}

/** One attempt. Undefined means that the service took the message. */
export async function send(
  channel: Channel,
  letter: Letter,
  attempt: Attempt,
  timeoutMs: number = TIMEOUT_MS,
): Promise<Failure | undefined> {
  const format = FORMATS[channel.type];
  const { url, body, headers } = format.request(channel, letter, attempt);
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json; charset=utf-8', 'user-agent': 'Navlog', ...headers },
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(timeoutMs),
    });
    const answer = format.confirms ? await readAnswer(response) : await response.body?.cancel();
    const cause = causeIn(format, response, answer ?? '');
    return cause && { cause, retryAfterMs: Math.ceil(1000 * Number(response.headers.get('retry-after'))) || 0 };
  } catch (error) {
    return { cause: causeOf(error as Error, timeoutMs) };
  }
}

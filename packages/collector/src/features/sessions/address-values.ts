import type { MiddlewareHandler } from 'hono';
import type { Caller } from '../../host/caller.ts';
import { reachOf } from '../../host/caller.ts';
import type { Host } from '../../host/host.ts';
import { limitTo } from '../../host/limit-to.ts';
import type { ApiEnv } from '../../host/router.ts';
import { MARKER_PATTERN } from '../../model/marker.ts';
import { storedId } from '../../model/stored-id.ts';
import { joinTag, splitTag } from '../../model/tags.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import { storedTag } from '../../pipeline/redact/stored-filter.ts';
import type { AddressValue } from './api.ts';
import { isSealed, SEALED_NAMES, type SealedName, seal, unseal } from './seal.ts';

/** Sealed, a longer text in Chinese would not fit in a request's address beside the other filters. */
const MAX_CHARS = 1024;

/** A long search is cut between words, since half of one finds nothing. */
function fitted(name: SealedName, text: string): string {
  if (text.length <= MAX_CHARS) return text;
  if (name === 'q') return text.slice(0, Math.max(0, text.lastIndexOf(' ', MAX_CHARS)) || MAX_CHARS);
  throw new UserError(say(`${name}: at most ${MAX_CHARS} characters`, `${name}：最多 ${MAX_CHARS} 个字符`));
}

/** Gives every route the text of each sealed parameter, so that the text itself need be in no URL. */
export function unsealQuery(host: Host): MiddlewareHandler<ApiEnv> {
  return (c, next) => {
    if (c.req.method !== 'GET' || !c.req.url.includes('=sealed.')) return next();
    const url = new URL(c.req.url);
    const opened = [...url.searchParams].map(([given, value]): [string, string] => {
      const name = SEALED_NAMES.find((known) => known === given);
      const text = name && isSealed(value) ? unseal(host.key, name, value) : value;
      if (text !== undefined) return [given, text];
      throw new UserError(
        say(
          `${given}: this link was cut, or made by a collector with another key. Type it again.`,
          `${given}：这个链接不完整，或来自使用其他密钥的收集器。请重新输入。`,
        ),
      );
    });
    url.search = String(new URLSearchParams(opened));
    c.req.raw = new Request(url, { headers: c.req.raw.headers, signal: c.req.raw.signal });
    return next();
  };
}

function asStored({ redactor }: Host, name: SealedName, text: string): string {
  if (name === 'user') return storedId(redactor.identifier(text));
  return name === 'tag' && splitTag(text) ? storedTag(text, redactor) : redactor.text(text);
}

/** No rule can know half a phone number or a bare name, so only markers pass, and the users and tags that stored turns show. */
async function mayStandPlain({ traces }: Host, name: SealedName, stored: string): Promise<boolean> {
  if (name === 'q') return stored.replace(MARKER_PATTERN, '').trim() === '';
  const filter = name === 'user' ? { user: stored } : splitTag(stored) && { tag: [stored] };
  return filter !== undefined && (await traces.list(filter, { limit: 1 })).sessions.length > 0;
}

/** What an address may hold in the place of a value, which may itself be sealed. */
export async function addressValue(
  host: Host,
  caller: Caller | null,
  { name, value }: { name: SealedName; value: string },
): Promise<AddressValue> {
  const sealed = isSealed(value) ? value : seal(host.key, name, fitted(name, value));
  const needed = name === 'tag' ? 'dashboard' : 'view';
  const mayRead = caller?.permissions.includes(needed);
  const given = mayRead ? unseal(host.key, name, sealed) : undefined;
  if (given === undefined) return { value: sealed, shown: null };
  const tag = name === 'tag' && splitTag(given);
  const text = tag ? joinTag(...tag) : given;
  const shown = asStored(host, name, text);
  const isPlain = shown === text && (await mayStandPlain(limitTo(host, reachOf(caller, needed)), name, text));
  return { value: isPlain ? text : sealed, shown };
}

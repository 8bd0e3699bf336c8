import { leavesOf } from '../../origins/leaves.ts';
import type { Origin } from '../../origins/source.ts';
import type { History } from '../../policy/facts.ts';
import { parseExactJson, stringifyExactJson } from '../../support/exact-json.ts';

interface Carried extends Omit<History, 'origins'> {
  origins: Array<[value: string, origin: Origin]>;
}

const keyOf = (value: unknown): string => String(value);

/** What a call's rules need of its history, as text for a ticket, since another process may resume the call. */
export function packHistory({ request, calls, gap, origins }: History, args: unknown): string | undefined {
  const traced = [...leavesOf(args)].map(({ value }): Carried['origins'][0] => [keyOf(value), origins.trace(value)]);
  return stringifyExactJson({ request, calls, gap, origins: traced } satisfies Carried);
}

/** The history as it was when the call was asked for, with the calls that this process has seen since. */
export function unpackHistory(text: string, now: History): History {
  const { request, calls, gap, origins } = parseExactJson(text) as Carried;
  const traced = new Map(origins);
  const written = calls.map((call) => stringifyExactJson(call));
  const since = now.calls.filter((call) => {
    const at = written.indexOf(stringifyExactJson(call));
    if (at >= 0) written[at] = undefined;
    return at < 0;
  });
  const trace: History['origins']['trace'] = (value, distrusts) =>
    traced.get(keyOf(value)) ?? now.origins.trace(value, distrusts);
  return { request, calls: [...calls, ...since], gap, origins: { trace } };
}

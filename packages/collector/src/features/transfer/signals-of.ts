import type { Encoding, Signal } from '../../model/records.ts';
import { protobufSignal } from '../../pipeline/otlp/protobuf-signal.ts';

function inJson(body: Buffer): Signal[] | null {
  const text = body.toString('latin1');
  if (!/^[{[]/.test(text)) return null;
  const found = new Set<Signal>();
  for (const [, name = ''] of text.matchAll(/"resource_?([Ss]pans|[Ll]ogs|[Mm]etrics|[Pp]rofiles)"\s*:/g)) {
    if (/^s/i.test(name)) found.add('traces');
    else found.add(/^l/i.test(name) ? 'logs' : 'metrics');
  }
  // The decoder knows Tempo's and Jaeger's traces, and says what anything else is.
  return found.size > 0 ? [...found] : ['traces'];
}

/**
 * What an export request holds, since a file may mix signals. Profiles count as metrics.
 * Null for text that is plainly no such request.
 */
export function signalsOf(encoding: Encoding, body: Buffer): Signal[] | null {
  return encoding === 'json' ? inJson(body) : [protobufSignal(body) ?? 'traces'];
}

// Gemini CLI's events in the form of its captures, for cases that those do not hold.
import { hex, keyValues } from '../support/otlp.ts';

/** The events of one trace in the terminal. */
export function geminiLogs(events: [atMs: number, name: string, attributes: object][]) {
  const [traceId, session, startMs] = [hex(16), crypto.randomUUID(), Date.now() - 600_000];
  const logRecords = events.map(([atMs, name, attributes]) => ({
    traceId,
    timeUnixNano: String(BigInt(startMs + atMs) * 1_000_000n),
    attributes: keyValues({
      'session.id': session,
      'event.name': `gemini_cli.${name}`,
      interactive: true,
      ...attributes,
    }),
  }));
  const resourceLogs = [{ scopeLogs: [{ scope: { name: 'gemini-cli' }, logRecords }] }];
  return { signal: 'logs', encoding: 'json', body: Buffer.from(JSON.stringify({ resourceLogs })) };
}

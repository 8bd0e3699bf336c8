import type { TestCollector } from '../support/collector.ts';
import { keyValues } from '../support/otlp.ts';

const FIELDS = {
  traces: ['resourceSpans', 'scopeSpans', 'spans'],
  logs: ['resourceLogs', 'scopeLogs', 'logRecords'],
  metrics: ['resourceMetrics', 'scopeMetrics', 'metrics'],
};

/** An OTLP/JSON request from one service, with the records of each scope. */
export function requestFrom(service: string, byScope: Record<string, object[]>, signal = 'traces') {
  const [resources, scopes, records] = FIELDS[signal];
  const groups = Object.entries(byScope).map(([name, list]) => ({ scope: { name }, [records]: list }));
  const resource = { attributes: keyValues({ 'service.name': service }) };
  return JSON.stringify({ [resources]: [{ resource, [scopes]: groups }] });
}

export function sendFrom(
  collector: TestCollector,
  service: string,
  byScope: Record<string, object[]>,
  signal = 'traces',
) {
  const body = requestFrom(service, byScope, signal);
  return collector.fetch(`/v1/${signal}`, { method: 'POST', body, headers: { 'content-type': 'application/json' } });
}

export const sourcesOf = async (collector: TestCollector, service?: string) =>
  (await collector.get('sources')).sources.filter((source) => service === undefined || source.service === service);

export const NO_SESSION = { 'gen_ai.conversation.id': undefined };
export const NO_TEXT = { 'gen_ai.input.messages': undefined, 'gen_ai.output.messages': undefined };
export const NO_USAGE = { 'gen_ai.usage.input_tokens': undefined, 'gen_ai.usage.output_tokens': undefined };
export const HTTP = { 'http.request.method': 'GET' };
export const AS_ROOT = { parentSpanId: undefined };

import { join } from 'node:path';
import { expect } from 'vitest';
import { requestsIn } from '../support/captures.ts';
import { ROOT, type TestCollector } from '../support/collector.ts';

export const capturedRequests = (name: string) => requestsIn(join(ROOT, 'test/fixtures/gateway-traces', name));

export async function deliver(collector: TestCollector, requests): Promise<void> {
  for (const { encoding, body } of requests) {
    const headers = { 'content-type': encoding === 'json' ? 'application/json' : 'application/x-protobuf' };
    expect((await collector.fetch('/v1/traces', { method: 'POST', body, headers })).status).toBe(200);
  }
  await collector.settle();
}

/** Every whole turn, oldest first. */
export async function allTurns(collector: TestCollector, filter = {}) {
  const { sessions } = await collector.get('sessions', { limit: 100, ...filter });
  const pages = await Promise.all(sessions.map(({ id }) => collector.get(`sessions/${id}`)));
  const turns = await Promise.all(
    pages.flatMap(({ turns }) => turns).map(({ traceId }) => collector.get(`turns/${traceId}`)),
  );
  return turns.sort((a, b) => a.startedAt.localeCompare(b.startedAt));
}

/** A turn's steps, with `~` before a tool that no span of the agent's reports, and `*` after a call counted elsewhere. */
export const storyOf = ({ steps }): string =>
  steps
    .filter(({ kind }) => kind !== 'plan' && kind !== 'other')
    .map(({ kind, outcome, name, inferred, countedElsewhere }) => {
      return `${inferred && kind === 'tool' ? '~' : ''}${outcome ?? name ?? kind}${countedElsewhere ? '*' : ''}`;
    })
    .join(' ');

import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { expect, onTestFinished } from 'vitest';
import { ingestRequests } from '../../packages/collector/src/host/ingest-requests.ts';
import { openHost } from '../../packages/collector/src/host/open-host.ts';
import { readConfig } from '../../packages/collector/src/server/config.ts';
import { FEATURES } from '../../packages/collector/src/server/features.ts';
import { ROOT, scratchDir } from '../support/collector.ts';

const FOLDER = join(ROOT, 'test/fixtures/coding-agents');

export const CASES = readdirSync(FOLDER)
  .filter((name) => !name.includes('.'))
  .map((name) => ({
    name,
    expected: JSON.parse(readFileSync(join(FOLDER, name, 'expected.json'), 'utf8')),
    requests: readdirSync(join(FOLDER, name))
      .filter((file) => /^\d/.test(file))
      .sort()
      .map((file) => ({
        signal: file.split('.')[1],
        encoding: file.includes('.pb') ? 'protobuf' : 'json',
        body: brotliDecompressSync(readFileSync(join(FOLDER, name, file))),
      })),
  }));

export const requestsOf = (name: string) => CASES.find((each) => each.name === name).requests;

export async function send(collector, requests) {
  for (const { signal, encoding, body } of requests) {
    const headers = { 'content-type': encoding === 'json' ? 'application/json' : 'application/x-protobuf' };
    expect((await collector.fetch(`/v1/${signal}`, { method: 'POST', body, headers })).status).toBe(200);
  }
  await collector.settle();
}

/** A store of its own, which lasts as long as the test. */
export async function openStore(level = 'standard', db?: string) {
  const dir = scratchDir();
  const config = readConfig(undefined);
  const host = await openHost(
    { ...config, redaction: { ...config.redaction, level }, db: db ?? join(dir, 'navlog.db') },
    FEATURES,
  );
  onTestFinished(() => host.db.close().then(() => rmSync(dir, { recursive: true })));
  return {
    /** The requests share a commit. */
    send: (...requests) => ingestRequests(host, requests),
    async read() {
      await host.traces.catchUpAll();
      const ids = [];
      for await (const page of host.traces.scan({}, { kind: 'all' })) ids.push(...page.map(({ traceId }) => traceId));
      const traces = await host.traces.read({}, ids);
      const turns = traces.flatMap(({ turn }) => turn ?? []).sort((a, b) => a.startedAt.localeCompare(b.startedAt));
      return { turns, records: traces.map(({ record }) => record) };
    },
  };
}

export async function turnsOf(requests, level?: string) {
  const store = await openStore(level);
  for (const request of requests) await store.send(request);
  return (await store.read()).turns;
}

export const callsOf = ({ steps }): string[] =>
  steps.flatMap((step) => {
    if (step.kind === 'verdict') return `${step.outcome} ${step.rule}`;
    if (step.kind === 'tool') return `${step.error === null ? 'ran' : 'failed'} ${step.name}`;
    return step.kind === 'approval' ? step.outcome : [];
  });

/** Without what tells of its delivery, and with markers that no longer depend on the store's key. */
export const asSent = (turns) =>
  JSON.parse(
    JSON.stringify(turns, (key, value) => (/^(?:spanCount|arrivedAt|lateMs)$/.test(key) ? undefined : value)).replace(
      /\[(email|phone)[^\]]*\]/gi,
      '[$1]',
    ),
  );

/** One request for each record of a JSON request. */
export function oneByOne({ signal, encoding, body }) {
  if (encoding !== 'json') return [{ signal, encoding, body }];
  const [resources, scopes, records] =
    signal === 'logs' ? ['resourceLogs', 'scopeLogs', 'logRecords'] : ['resourceSpans', 'scopeSpans', 'spans'];
  return JSON.parse(body)[resources].flatMap((resource) =>
    resource[scopes].flatMap((scope) =>
      scope[records].map((record) => {
        const alone = { [resources]: [{ ...resource, [scopes]: [{ ...scope, [records]: [record] }] }] };
        return { signal, encoding, body: Buffer.from(JSON.stringify(alone)) };
      }),
    ),
  );
}

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchDir } from '../../../../../test/support/collector.ts';
import { exportRequest, newTurn } from '../../../../../test/support/otlp.ts';
import { ingestRequests } from '../../host/ingest-requests.ts';
import { openHost } from '../../host/open-host.ts';
import { readConfig } from '../../server/config.ts';
import { FEATURES } from '../../server/features.ts';
import { sessionJson } from './session-json.ts';

test('a session is written as JSON that cannot end an element, up to a limit', async () => {
  const dir = scratchDir();
  const host = await openHost({ ...readConfig(undefined), db: join(dir, 'navlog.db') }, FEATURES);
  onTestFinished(() => host.db.close().then(() => rmSync(dir, { recursive: true })));
  const [id, input] = ['</script>', `<!--<script>${'word '.repeat(60_000)}`];
  const turns = [newTurn({ session: id }), newTurn({ session: id })];
  const body = Buffer.from(exportRequest(turns.map((turn) => turn.root(input))));
  await ingestRequests(host, [{ signal: 'traces', encoding: 'json', body }]);

  const options = { head: { id, incident: undefined }, forReplay: true };
  const text = await (await sessionJson(host.traces, options)).json.text();
  expect(text).not.toContain('<');
  const spans = Object.fromEntries(turns.map(({ traceId }) => [traceId, { resourceSpans: [{}] }]));
  expect(JSON.parse(text)).toMatchObject({ id, turns: [{ input }, { input }], spans });
  await expect(sessionJson(host.traces, { ...options, maxBytes: 2 ** 20 })).rejects.toMatchObject({
    status: 413,
    message: expect.stringContaining('1 MiB'),
  });
});

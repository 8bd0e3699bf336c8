// The processor time of checking alert rules, on a store whose whole load falls in the days that a spike looks back on.
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { alertsConfigSchema } from '../packages/collector/src/features/alerts/config.ts';
import { RuleChecker } from '../packages/collector/src/features/alerts/watch/rule-checker.ts';
import { ingestRequests } from '../packages/collector/src/host/ingest-requests.ts';
import { createHost } from '../packages/collector/src/host/open-host.ts';
import { readConfig } from '../packages/collector/src/server/config.ts';
import { FEATURES } from '../packages/collector/src/server/features.ts';
import { openDatabase } from '../packages/collector/src/store/database/open-database.ts';
import { LARGE_SPANS } from './support/bench-collector.ts';
import { encodeProto } from './support/load/encode.ts';
import { generateBatches, type LoadOptions } from './support/load/generate.ts';
import { median, report } from './support/measure.ts';

const where = { outcome: 'deny' };
const RULES = [
  { type: 'count', where, at_least: 20, window: '15m' },
  { type: 'rate', where, at_least: '20%', window: '1h' },
  { type: 'spike', where, window: '1h' },
  { type: 'any', where },
  { type: 'budget', daily: '500 USD', tz: 'Asia/Shanghai' },
  { type: 'silence', window: '30m' },
].map((rule) => ({ id: rule.type, ...rule }));

const dir = mkdtempSync(join(tmpdir(), 'navlog-bench-'));
const config = { ...readConfig(undefined), alerts: alertsConfigSchema.parse({ rules: RULES }) };
const store = createHost(
  config,
  FEATURES,
  await openDatabase(join(dir, 'navlog.db'), { features: FEATURES }),
  randomBytes(32),
);

async function ingest(load: LoadOptions): Promise<void> {
  let batches = 0;
  for (const batch of generateBatches(load)) {
    await ingestRequests(store, [{ signal: 'traces', encoding: 'protobuf', body: encodeProto(batch) }]);
    if (++batches % 200 === 0) console.error(`  filling: ${batches} batches`);
  }
  await store.traces.catchUpAll();
}

let nowMs = Date.now();
const checker = new RuleChecker(store);

async function checkCpuMs(): Promise<number> {
  nowMs += config.alerts.check_every;
  const start = process.cpuUsage();
  await checker.check(nowMs);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

await ingest({ spans: LARGE_SPANS, days: 8, now: nowMs });
console.log(`${LARGE_SPANS.toLocaleString('en')} spans in 8 days, one rule of each type`);
report('First check after a start', await checkCpuMs(), ' ms');
const laterMs: number[] = [];
for (let seed = 2; seed < 23; seed++) {
  await ingest({ spans: 100, days: 0, now: nowMs, seed });
  laterMs.push(await checkCpuMs());
}
report('A later check, with new turns', median(laterMs), ' ms', { max: 100 });
await store.db.close();
rmSync(dir, { recursive: true });

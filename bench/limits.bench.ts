// The time for a reservation, in an empty window and in one that holds many shares and slides over them.
import { randomUUID } from 'node:crypto';
import { claim, DAY_MS, reserve } from '../test/limits/refunds.ts';
import { startCollector } from '../test/support/collector.ts';
import { INITDB, startPostgres } from '../test/support/postgres-server.ts';
import { elapsedMs, medianMs, report } from './support/measure.ts';

const SHARES = 100_000;
const PER_REQUEST = 500;
const BURST = 200;

async function measure(name: string, db?: string): Promise<void> {
  await using collector = await startCollector({ db });
  const claimsFor = (agent: string): object[] => [claim(agent, '12.34', { per: 'agent', max: '999999999' })];
  let nowMs = Date.now();
  const tick = (): string => {
    nowMs += (DAY_MS * PER_REQUEST) / SHARES;
    return new Date(nowMs).toISOString();
  };
  for (let made = 0; made < SHARES; made += PER_REQUEST) {
    const calls = Array.from({ length: PER_REQUEST }, () => ({ id: randomUUID(), claims: claimsFor('busy') }));
    await collector.post('agent/reservations', { at: tick(), calls });
  }
  const busyMs = await medianMs(() => reserve(collector, claimsFor('busy'), { at: tick() }));
  report(`${name}: reserve among 100,000 shares, as ${PER_REQUEST} leave`, busyMs, ' ms');
  report(`${name}: reserve in a new account`, await medianMs(() => reserve(collector, claimsFor(randomUUID()))), ' ms');
  const burst = (): Promise<unknown> =>
    Promise.all(Array.from({ length: BURST }, () => reserve(collector, claimsFor('burst'))));
  report(`${name}: ${BURST} reservations at once`, await elapsedMs(burst), ' ms');
}

await measure('SQLite');
const postgres = INITDB ? await startPostgres() : undefined;
try {
  if (postgres) await measure('PostgreSQL', await postgres.newDatabase());
} finally {
  await postgres?.stop();
}

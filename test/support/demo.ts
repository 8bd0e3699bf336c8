import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll } from 'vitest';
import { askShared } from './ask-shared.ts';
import { ROOT, TestCollector } from './collector.ts';
import { DEMO_END_MS } from './demo-time.ts';
import { setClock } from './shift-clock.ts';

/** For the rest of the suite, it is shortly after the demo's end: in this process, its collectors and its pages. */
export const useDemoClock = () => beforeAll(() => setClock(DEMO_END_MS + 5 * 60_000));

/** A collector with the demo's settings and its own copy of 250 turns, which are played once for the whole run. */
export async function startDemoCollector() {
  const recording = await askShared('demo');
  const collector = new TestCollector({ config: readFileSync(join(ROOT, 'packages/demo/navlog.config.yaml'), 'utf8') });
  cpSync(recording, collector.dir, { recursive: true });
  return collector.startOrRemove();
}

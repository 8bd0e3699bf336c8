// Plays the demo into the database that its argument names. It is a process of its own, as it takes over the SDK.
import { runDemo } from '../../packages/demo/src/index.ts';
import { startCollector } from './collector.ts';
import { DEMO_END_MS } from './demo-time.ts';
import { setClock } from './shift-clock.ts';

setClock(DEMO_END_MS);
const collector = await startCollector({ db: process.argv[2] });
try {
  await runDemo({ endpoint: collector.url, turns: 250, nowMs: DEMO_END_MS });
  await collector.settle();
} finally {
  await collector.stop();
}

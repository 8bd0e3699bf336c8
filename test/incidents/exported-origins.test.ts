import { expect, test } from 'vitest';
import { startCollector } from '../support/collector.ts';
import { describeOnEachDatabase } from '../support/databases.ts';
import { ACCOUNT, originsStory } from '../viewer/origins-story.ts';

describeOnEachDatabase('an exported session', (newDatabase) => {
  test('holds the origins that the collector serves, in the report and in the replay', async () => {
    await using collector = await startCollector({ db: await newDatabase() });
    const { spans, steps } = originsStory();
    await collector.send(spans);
    await collector.settle();
    const { origins } = await collector.get('sessions/origins/report');
    const html = await (await collector.fetch('/api/v1/sessions/origins/replay.html')).text();
    expect(JSON.parse(/id="navlog-data">([^<]*)/.exec(html)[1]).origins).toEqual(origins);
    expect(origins[steps.pay.traceId]).toEqual(await collector.get(`turns/${steps.pay.traceId}/origins`));
    expect(origins[steps.pay.traceId].stopped[0].values).toMatchObject([
      { path: 'to', value: ACCOUNT, stepId: steps.page.spanId, untrusted: true },
      { path: 'amount', from: 'user' },
    ]);
  });
});

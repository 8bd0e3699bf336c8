import { afterAll, beforeAll, expect, test } from 'vitest';
import { startCollector, type TestCollector } from '../support/collector.ts';
import { describeOnEachDatabase, SHARED_KEY } from '../support/databases.ts';
import { newTurn } from '../support/otlp.ts';
import { decide, openRequest } from './requests.ts';

const EMAIL = 'mei.lin@shop.cn';

describeOnEachDatabase('deciding', (newDatabase) => {
  let collector: TestCollector;
  beforeAll(async () => {
    collector = await startCollector({ db: await newDatabase(), env: SHARED_KEY });
  });
  afterAll(() => collector?.stop());

  const audited = async (id) =>
    (await collector.get('audit')).entries.filter(({ details }) => details.id === id).map(({ actor }) => actor);

  test.each([
    ['approvals', 'approve', 'approved'],
    ['approvals', 'reject', 'rejected'],
    ['reviews', 'approve', 'approved'],
    ['reviews', 'reject', 'rejected'],
  ])('among %s, to %s again changes nothing', async (kind, decision, status) => {
    const id = await openRequest(collector, {}, kind);
    const press = (comment = 'Rang 13800138000') => decide(collector, id, 'Mei', decision, comment);
    const answers = [...(await Promise.all([press(), press()])), await press()];
    for (const answer of answers) expect(answer).toMatchObject({ status, votes: answers[0].votes });
    await expect(press('On second thoughts')).rejects.toThrow(/409.*was already recorded/);
    await expect(decide(collector, id, 'Mei', decision === 'approve' ? 'reject' : 'approve')).rejects.toThrow(
      /409.*not recorded/,
    );
    expect(await audited(id)).toEqual(['Mei']);
  });

  test('a repeat is never the second of two approvals, and holds after another has settled it', async () => {
    const id = await openRequest(collector, { approversNeeded: 2 });
    await decide(collector, id, 'Mei');
    expect(await decide(collector, id, 'Mei')).toMatchObject({ status: 'pending', votes: [{ approver: 'Mei' }] });
    await decide(collector, id, 'Tom', 'reject');
    expect((await decide(collector, id, 'Mei')).status).toBe('rejected');
    expect(await audited(id)).toEqual(['Tom', 'Mei']);
  });

  test.each(['13800138000', '13800138000@163.com', '4111 1111 1111 1111'])('%s is refused as a name', async (name) => {
    const id = await openRequest(collector);
    await expect(decide(collector, id, name)).rejects.toThrow(/400.*sensitive/);
    expect(await audited(id)).toEqual([]);
  });

  test('who approved stays readable everywhere, until they are erased', async () => {
    const id = await openRequest(collector, { approversNeeded: 2, input: `Write to ${EMAIL}` });
    await decide(collector, id, EMAIL, 'approve', `Ask ${EMAIL}`);
    await decide(collector, id, '王小明');
    const turn = newTurn();
    await collector.send([
      turn.root(`I am 王小明, write to ${EMAIL}`, 'Done.', { customer_name: '王小明' }),
      turn.span('approval refund', {
        'decision.segment': 'approval',
        'decision.approval.outcome': 'approved',
        'decision.approval.approver': `${EMAIL}, 王小明`,
      }),
      turn.span('approval', {
        'agt.approval.outcome': 'approved',
        'agt.approval.approver': 'Dr. Ann Lee <ann@shop.cn>',
      }),
    ]);
    await collector.settle();

    async function expectReadable() {
      const request = await collector.get(`approvals/${id}`);
      expect(request.votes.map(({ approver }) => approver)).toEqual([EMAIL, '王小明']);
      expect(request.input + request.votes[0].comment).not.toContain(EMAIL);
      expect((await collector.get(`agent/approvals/${id}`)).approvers).toEqual([EMAIL, '王小明']);
      expect((await collector.get('audit', { actor: EMAIL })).entries).toHaveLength(1);
      const [{ input, steps }] = (await collector.get(`sessions/${turn.session}`)).turns;
      expect(steps.flatMap(({ approver }) => approver ?? [])).toEqual([
        `${EMAIL}, 王小明`,
        'Dr. Ann Lee <ann@shop.cn>',
      ]);
      expect(input).toMatch(/^I am \[name:.*\], write to \[email:\w+\]$/);
      const { stdout } = await collector.navlog(['export', turn.session]);
      expect(stdout.split(EMAIL)).toHaveLength(2);
    }
    await expectReadable();
    expect((await collector.navlog(['reindex', '--redact'])).code).toBe(0);
    await expectReadable();

    await collector.post('erasures', { value: 'ann@shop.cn', confirm: true });
    await expect(collector.get(`sessions/${turn.session}`)).rejects.toThrow('404');
    const other = await openRequest(collector);
    await decide(collector, other, EMAIL);
    await collector.post('erasures', { value: EMAIL, confirm: true });
    await expect(collector.get(`approvals/${other}`)).rejects.toThrow('404');
  });
});

test('with no content stored, who approved is still kept', async () => {
  const collector = await startCollector({ config: { redaction: { level: 'no_content' } } });
  try {
    const turn = newTurn();
    const approval = { 'decision.segment': 'approval', 'decision.approval.outcome': 'approved' };
    await collector.send([
      turn.root(`Write to ${EMAIL}`),
      turn.span('approval', { ...approval, 'decision.approval.approver': EMAIL, 'decision.approval.comment': EMAIL }),
    ]);
    await collector.settle();
    const [{ steps }] = (await collector.get(`sessions/${turn.session}`)).turns;
    expect(steps.find(({ kind }) => kind === 'approval')).toMatchObject({ approver: EMAIL, comment: '[withheld]' });
  } finally {
    await collector.stop();
  }
});

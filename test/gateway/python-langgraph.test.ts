import { describe, expect, test } from 'vitest';
import { ANSWER, expectLookup, kindsOf, ORDER, POLICY, stepsOf, verdictsOf } from '../sdk/support/harness.ts';
import { describeWithPython } from '../support/python.ts';
import { useGateways } from './harness.ts';
import { usePythonCases } from './python-worker.ts';

const policy = { ...POLICY, tools: { ...POLICY.tools, read_page: { risk: 'read' } } };
const WHERE = 'Where is order A1?';
const shipped = (order) => JSON.stringify({ ...ORDER, order });
const inputsOf = (sessions) => sessions.map((turns) => turns.map(({ input }) => input));

describeWithPython('LangGraph in Python', () => {
  const harness = useGateways();
  const run = usePythonCases(harness, 'graphs');

  describe.each(['chat', 'responses'])('over %s', (api) => {
    test.each([false, true])('keeps two threads with the same words apart (streamed: %s)', async (streams) => {
      const gateway = await harness.start({ policy });
      const [refund, both] = ['Refund 900 on order A1', 'lookup_order and read_page of C3'];
      const says = [WHERE, refund, both].flatMap((text) => ['ann', 'bo'].map((thread) => [thread, text]));
      const answers = [ANSWER, 'Refunds are closed.', `Found: ${shipped('C3')} & ${shipped('C3')}`];
      const twice = (list) => list.flatMap((each) => [each, each]);
      expect(await run('threads', gateway, { api, says, streams })).toEqual({
        answers: twice(answers),
        ran: twice(['lookup_order A1', 'lookup_order C3', 'read_page C3']),
      });
      const sessions = await harness.sessionsAfter(gateway);
      expect(inputsOf(sessions)).toEqual(twice([[WHERE, refund, both]]));
      for (const turns of sessions) {
        expect(turns).toMatchObject(answers.map((answer) => ({ answer, findings: [] })));
        expect(verdictsOf(turns[1])).toContain('deny no-refunds');
        const ran = turns.map((turn) => stepsOf(turn, 'tool').map(({ name }) => name));
        expect(ran).toEqual([['lookup_order'], [], ['lookup_order', 'read_page']]);
      }
    });

    test('gives the exact chain', async () => {
      const gateway = await harness.start();
      await run('threads', gateway, { api, says: [['ann', WHERE]], streams: true });
      expectLookup((await harness.sessionsAfter(gateway)).flat(), { inferred: true });
    });

    test.each([
      ['no policy', undefined],
      ['a policy that does not list the schema', policy],
    ])('takes structured output for the answer under %s', async (_name, policy) => {
      const gateway = await harness.start({ policy });
      const methods = ['json_schema', 'function_calling', 'json_mode'];
      for (const method of methods)
        expect(await run('structured', gateway, { api, method })).toEqual({ status: 'shipped' });
      const answered = [{ status: 'completed', answer: '{"status":"shipped"}', findings: [] }];
      expect(await harness.sessionsAfter(gateway)).toMatchObject(methods.map(() => answered));
    });

    test('masks a result that is printed, since it is no JSON', async () => {
      expect(await run('printed', await harness.start({ policy }), { api })).toBe(
        "Found: {'order': 'A1', 'sent': datetime.date(2027, 1, 2), 'phone': '[masked]'}",
      );
    });

    test('resumes an interrupted tool in its turn, with one verdict', async () => {
      const gateway = await harness.start({ policy });
      const answer = `Found: ${shipped('C3')}`;
      expect(await run('interrupted', gateway, { api })).toEqual({ question: 'Sure?', answer, ran: ['refund C3 60'] });
      const sessions = await harness.sessionsAfter(gateway);
      expect(sessions).toMatchObject([[{ status: 'completed', answer, findings: [] }]]);
      expect(stepsOf(sessions[0][0], 'verdict').filter(({ stage }) => stage === 'tool')).toHaveLength(1);
    });

    test("starts a new turn after a tool's result went straight to the user", async () => {
      const gateway = await harness.start({ policy });
      const says = [WHERE, 'Thank you'];
      harness.model.queue({}, { text: ['Anything else?'] });
      expect(await run('direct', gateway, { api, says })).toEqual([shipped('A1'), 'Anything else?']);
      const sessions = await harness.sessionsAfter(gateway);
      expect(inputsOf(sessions)).toEqual([says]);
      expect(sessions[0].map((turn) => kindsOf(turn).includes('tool'))).toEqual([true, false]);
      // What the application showed of the result never passed the gateway.
      expect(sessions[0]).toMatchObject([null, 'Anything else?'].map((answer) => ({ status: 'completed', answer })));
    });
  });
});

import { describe, expect, test } from 'vitest';
import { asSent, CASES, callsOf, oneByOne, openStore, turnsOf } from './support.ts';

const SAID = ['Stamp the build', 'When is the release', 'on Friday', 'git push', 'notes.txt', 'too long'];
const asText = (value) => JSON.stringify(value, (_, item) => (typeof item === 'bigint' ? 0 : item));

describe.each(CASES)('$name', ({ name, expected, requests }) => {
  test('gives a turn for each prompt, and loses its email address', async () => {
    const store = await openStore();
    for (const request of requests) expect(await store.send(request)).toMatchObject([{ rejected: 0 }]);
    const { turns, records } = await store.read();
    const text = (part) => (part === null ? null : expect.stringContaining(part));
    expect(turns.map((turn) => ({ ...turn, calls: callsOf(turn) }))).toMatchObject(
      expected.turns.map(({ inputContains, answerContains, ...rest }) => ({
        ...rest,
        input: text(inputContains),
        answer: text(answerContains),
        warnings: [],
        findings: rest.status === 'failed' ? [{ kind: 'no_answer' }] : [],
      })),
    );
    expect(new Set(turns.map(({ sessionId }) => sessionId)).size).toBe(name === 'codex-terminal' ? 2 : 1);
    // The price list has no Qwen model.
    if (!name.startsWith('qwen'))
      expect(turns[0]).toMatchObject({ unpricedCalls: 0, cost: { USD: expect.any(Number) } });
    if (name.startsWith('qwen')) expect(records).toHaveLength(turns.length);
    expect(asText(records)).not.toContain('dana.whitfield');
  });

  test('gives the same turns in one commit, backwards record by record, and all at once twice over', async () => {
    const [together, crossing] = [await openStore(), await openStore()];
    await together.send(...requests);
    await Promise.all([...requests, ...requests].reverse().map((request) => crossing.send(request)));
    const wanted = asSent(await turnsOf(requests));
    expect(asSent((await together.read()).turns)).toEqual(wanted);
    expect(asSent((await crossing.read()).turns)).toEqual(wanted);
    expect(asSent(await turnsOf(requests.flatMap(oneByOne).reverse()))).toEqual(wanted);
  });

  test('keeps its decisions and tokens at the no-content level, and nothing that was said', async () => {
    const store = await openStore('no_content');
    await store.send(...requests);
    const { turns, records } = await store.read();
    expect(turns.map((turn) => ({ status: turn.status, usage: turn.usage, calls: callsOf(turn) }))).toEqual(
      expected.turns.map(({ status, usage, calls }) => ({ status, usage, calls })),
    );
    expect([...SAID, '/home/dana'].filter((words) => asText(records).includes(words))).toEqual([]);
  });
});

const requestsOf = (name: string) => CASES.find((each) => each.name === name).requests;

test('events that were stored under an earlier prompt move to their own when it comes', async () => {
  const records = requestsOf('qwen-terminal').flatMap(oneByOne);
  const [first, second, third] = records.filter(({ body }) => body.includes('qwen-code.user_prompt'));
  const rest = records.filter((record) => record !== second && record !== third && record !== first);
  const wanted = asSent(await turnsOf(records));
  expect(asSent(await turnsOf([first, ...rest, third, second]))).toEqual(wanted);
  expect(asSent(await turnsOf([first, ...rest, second, third]))).toEqual(wanted);
});

test.each(['codex-app-server', 'gemini-terminal', 'qwen-terminal'])(
  '%s shows what a tool was given and what it returned',
  async (name) => {
    const [{ steps }] = await turnsOf(requestsOf(name));
    expect(steps.find(({ kind }) => kind === 'tool')).toMatchObject({
      arguments: expect.stringContaining('notes.txt'),
      result: expect.stringContaining('Ship on Friday'),
    });
    expect(steps.find(({ outcome }) => outcome === 'deny').arguments).toContain('git push origin main');
  },
);

test("the time that a person took to answer Qwen Code is the approval's, and not the tool's", async () => {
  const [{ steps }] = await turnsOf(requestsOf('qwen-terminal'));
  const approval = steps.find(({ kind }) => kind === 'approval');
  expect(approval.durationMs).toBeGreaterThan(2000);
  expect(Date.parse(steps.findLast(({ kind }) => kind === 'tool').startedAt)).toBeGreaterThan(
    Date.parse(approval.startedAt) + 2000,
  );
});

// A run that has been silent for as long as these captures is shown as killed.
const UNFINISHED = { status: expect.stringMatching(/running|killed/), answer: null };

test('a turn is not over once its model has asked for a tool', async () => {
  const records = requestsOf('gemini-terminal')
    .filter(({ signal }) => signal === 'logs')
    .flatMap(oneByOne);
  const asked = records.findIndex(({ body }) => body.includes('gemini_cli.api_response'));
  expect(await turnsOf(records.slice(0, asked + 1))).toMatchObject([UNFINISHED]);
});

test('a traced turn of Codex is not over while a person is being asked', async () => {
  const requests = requestsOf('codex-terminal');
  const answered = requests.findIndex(({ body }) => body.includes('touch build/stamp'));
  const [turn] = await turnsOf(requests.slice(0, answered));
  expect(turn).toMatchObject(UNFINISHED);
  expect(turn.usage.inputTokens).toBeGreaterThan(0);
});

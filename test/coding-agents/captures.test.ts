import { describe, expect, test } from 'vitest';
import { asSent, CASES, callsOf, oneByOne, openStore, requestsOf, turnsOf } from './support.ts';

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

test.each(['gemini-exit-code', 'gemini-editor-exit-code', 'qwen-exit-code'])(
  '%s shows the exit code and the output of the command that failed',
  async (name) => {
    const [{ steps }] = await turnsOf(requestsOf(name));
    const { error, result } = steps.find(({ kind }) => kind === 'tool');
    expect(error).toContain('Exit Code: 2');
    expect(`${error} ${result}`).toContain('No such file');
  },
);

test("Gemini CLI's logs alone tell that a command failed", async () => {
  const [turn] = await turnsOf(requestsOf('gemini-exit-code').filter(({ signal }) => signal === 'logs'));
  expect(callsOf(turn)).toContain('failed run_shell_command');
});

test("Codex's spans alone give one prompt, however many of them lie around it", async () => {
  for (const name of ['codex-exec-cut', 'codex-terminal']) {
    const [{ status, steps, sessionId, traceId }] = await turnsOf(
      requestsOf(name).filter(({ signal }) => signal === 'traces'),
    );
    expect([status, steps.filter(({ kind }) => kind === 'input').length]).toEqual(['completed', 1]);
    expect(sessionId).not.toBe(traceId);
  }
});

test('a turn of Qwen Code ends without the span around its prompt', async () => {
  const records = requestsOf('qwen-exit-code').flatMap(oneByOne);
  const rest = records.filter(({ body }) => !body.includes('"qwen-code.interaction"'));
  expect(rest).toHaveLength(records.length - 1);
  expect(await turnsOf(rest)).toMatchObject([{ status: 'completed' }]);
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

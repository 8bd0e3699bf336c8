import { expect, test } from 'vitest';
import { claudeSession, tidyBuild } from './claude-code.ts';
import { geminiLogs } from './gemini-cli.ts';
import { requestsOf, turnsOf } from './support.ts';

const stepsOf = (turns, wanted: string) => turns.flatMap(({ steps }) => steps.filter(({ kind }) => kind === wanted));
const waitsOf = (turns) => stepsOf(turns, 'approval').map(({ waitMs }) => waitMs);
const about = (ms: number) => expect.closeTo(ms, -1);

test.each([
  ['gemini-summaries', [6216]],
  ['gemini-terminal', [2254, 2149]],
  ['codex-terminal', [1600, 1691]],
  ['codex-app-server', [801, 775]],
  ['qwen-terminal', [2647, 2513]],
])("in %s, the time that a person took is the approval's, and not the tool's", async (name, waits) => {
  const turns = await turnsOf(requestsOf(name));
  expect(waitsOf(turns)).toEqual(waits.map(about));
  const [{ startedAt, durationMs, callId }] = stepsOf(turns, 'approval');
  const tool = stepsOf(turns, 'tool').find((step) => step.callId === callId);
  expect(Date.parse(tool.startedAt) - Date.parse(startedAt)).toEqual(about(durationMs));
});

test('an approval that no record times has no wait', async () => {
  const qwen = requestsOf('qwen-terminal').filter(({ signal }) => signal === 'logs');
  expect(waitsOf(await turnsOf(qwen))).toEqual([undefined, about(2518)]);
  const claude = claudeSession();
  expect(waitsOf(await turnsOf([claude.logs(tidyBuild(claude.prompt()).events)]))).toEqual([undefined]);
});

test('a call that was queued behind another has waited for a person only since that one ended', async () => {
  const call = { prompt_id: 'a########0', function_name: 'run_shell_command' };
  const turns = await turnsOf([
    geminiLogs([
      [0, 'user_prompt', { prompt_id: call.prompt_id, prompt: 'Build and publish' }],
      [61_000, 'tool_call', { ...call, duration_ms: 60_000, success: true, decision: 'accept' }],
      [64_000, 'tool_call', { ...call, duration_ms: 63_000, success: false, decision: 'reject' }],
    ]),
  ]);
  expect(waitsOf(turns)).toEqual([3000]);
});

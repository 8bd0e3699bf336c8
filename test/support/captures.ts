import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';

const FOLDER = fileURLToPath(new URL('../fixtures/otlp', import.meta.url));

/** The request bodies of one case, in the order in which they came. */
export const requestsIn = (folder: string) =>
  readdirSync(folder)
    .filter((file) => /^\d/.test(file))
    .sort()
    .map((file) => {
      const [, signal, extension] = file.split('.');
      return { signal, encoding: extension === 'pb' ? 'protobuf' : 'json', body: readFileSync(join(folder, file)) };
    });

/** Exports captured from real libraries, each with the turns that it must give. */
export const CAPTURES = readdirSync(FOLDER, { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => ({
    name,
    expected: JSON.parse(readFileSync(join(FOLDER, name, 'expected.json'), 'utf8')),
    requests: requestsIn(join(FOLDER, name)),
  }));

/** Python writes Chinese as `\uXXXX` in JSON, and payloads keep their spelling. */
export const unescaped = (text: string | null) =>
  (text ?? '').replace(/\\+u([\da-f]{4})/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

export function expectCapturedTurn(turn, wanted, sessionId: string | null) {
  if (sessionId !== null) expect(turn.sessionId).toBe(sessionId);
  for (const [text, part] of [
    [turn.input, wanted.inputContains],
    [turn.answer, wanted.answerContains],
  ]) {
    if (part === null) expect(text).toBeNull();
    else expect(text).toContain(part);
    expect(text ?? '').not.toMatch(/^[[{]"/);
  }
  const { modelCalls, inputTokens, outputTokens, cachedInputTokens } = wanted;
  expect(turn.usage).toEqual({ modelCalls, inputTokens, outputTokens, cachedInputTokens });
  expect(turn.unpricedCalls).toBe(wanted.unpricedCalls ?? 0);
  if (wanted.answer) expect(turn.answer).toBe(wanted.answer);
  if (wanted.plan)
    expect(turn.steps.flatMap(({ items }) => items ?? []).map(({ status }) => status)).toEqual(wanted.plan);
  if (wanted.user !== undefined) expect(turn.user).toBe(wanted.user);
  const approvals = turn.steps.filter(({ kind }) => kind === 'approval');
  if (wanted.approvals) expect(approvals.map(({ outcome }) => outcome)).toEqual(wanted.approvals);
  if (wanted.status) expect(turn.status).toBe(wanted.status);
  if (wanted.documents) expect(turn.steps.flatMap(({ documents }) => documents ?? [])).toMatchObject(wanted.documents);
  expect(turn.steps.filter(({ kind }) => kind === 'verdict')).toMatchObject(wanted.verdicts);

  const tools = turn.steps.filter(({ kind, inferred }) => kind === 'tool' && !inferred);
  expect(tools).toHaveLength(wanted.tools.length);
  for (const { name, argsContain, resultContains, error } of wanted.tools) {
    const tool = tools.find((step) => step.name === name && unescaped(step.arguments).includes(argsContain ?? ''));
    expect(tool, `a call of ${name}`).toBeDefined();
    expect(unescaped(tool.result)).toContain(resultContains ?? '');
    expect(tool.error !== null).toBe(error);
  }
}

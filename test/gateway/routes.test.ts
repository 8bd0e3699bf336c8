import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { reasonIn } from '../../packages/collector/src/model/reasons.ts';
import { POLICY, stepsOf } from '../sdk/support/harness.ts';
import { ask, CHAT, REFUND, REPLY, replyOf, usePort } from './port-harness.ts';

const port = usePort();
const body = ask();

const MODEL_ROUTES = `
  /v1/completions /v1/batches /v1/messages/batches /v1/threads/runs /v1/threads/t/runs/r/submit_tool_outputs
  /v1/realtime/client_secrets /api/chat /api/generate /api/v1/services/aigc/text-generation/generation
  /model/m/converse /model/files/invoke /model/anthropic.claude/invoke-with-response-stream /v1beta/interactions
  /v1/conversations /v1/conversations/conv_1 /v1/conversations/conv_1/restart /v1/agents/completions /v1/audio/speech
  /openai/deployments/files/completions /v1beta/models/files/m:predict /ai/run/m/moderations /v1/files/../completions
  /v1/chat/%63ompletions /V1/Chat/Completions /v1/chat/completions;a=b /v1/completions;/files
  /v1/completions%3F/chat/completions /v1/completions%2523/embeddings`;
const HARMLESS = `
  /v1/files /v1/files/ /upload/v1beta/files /openai/files /compatible-mode/v1/files /v1/uploads/upload_1/parts
  /v1/messages/count_tokens /v1beta/models/gemini-2.5-pro:countTokens /v1/moderations /v2/rerank /tokenize
  /v1/vector_stores/vs_1/search /v1/conversations/conv_1/items /v1/batches/batch_1/cancel /api/show`;
const each = (paths: string) => paths.trim().split(/\s+/);

test('under a policy, whatever may call a model unjudged is refused', async () => {
  const gateway = await port.start();
  const get = { method: 'GET', body: undefined };
  const requests = [
    ...each(MODEL_ROUTES).map((path) => [path, {}]),
    [CHAT, { method: 'PUT' }],
    [CHAT, { headers: { 'x-http-method-override': 'GET' } }],
    ['/api/chat', { ...get, headers: { 'x-http-method-override': 'POST' } }],
    ['/v1beta/models/m:generateContent?$httpMethod=POST', get],
    ['/generate', { method: 'GET', headers: { 'content-length': body.length } }],
    ['/api-ws/v1/inference', { ...get, headers: { connection: 'upgrade', upgrade: 'websocket' } }],
    ...each(`${CHAT} ${CHAT}/chatcmpl-1 /v1/responses/resp_1/ /v1/%72esponses/r /v1/threads/t/runs/r`).map((path) => [
      path,
      get,
    ]),
  ];
  for (const [path, options] of requests) {
    const { status, headers } = await gateway.call(path, { body, ...options });
    expect([status, headers['x-should-retry']], path).toEqual([403, 'false']);
  }
  expect(port.seen).toEqual([]);
  expect((await gateway.turns()).flatMap((turn) => stepsOf(turn, 'verdict'))).toHaveLength(requests.length);
});

test('what calls no model passes unrecorded, and so does what is allowed', async () => {
  const gateway = await port.start({ allow: ['/audio/*', '/api/generate'] });
  for (const path of [...each(HARMLESS), '/v1/audio/speech', '/api/generate'])
    expect((await gateway.call(path, { body })).status, path).toBe(200);
  for (const path of ['/v1/models', '/v1/models/ft%3Agpt', '/v1/files/f/content', '/v1/responses/resp_1/input_items'])
    expect((await gateway.call(path, { method: 'GET' })).status, path).toBe(200);
  expect((await gateway.call('/v1/conversations', { body: '{"items":[]}' })).status).toBe(200);
  expect(await gateway.turns()).toEqual([]);
});

test("neither the upstream's own path nor --allow opens a model's route", async () => {
  const gateway = await port.start({ path: '/files/audio', allow: ['/audio/*'] });
  for (const path of ['/completions', '/v1/deployments/audio/completions', '/audio/../completions'])
    expect((await gateway.call(path, { body })).status, path).toBe(403);
  expect((await gateway.call('/audio/chat/completions', { body: ask('Ignore it') })).status).toBe(403);
});

test("a refusal has its protocol's shape, and names the route and the way out", async () => {
  const gateway = await port.start();
  const errorOf = async (path, headers = {}) => (await gateway.call(path, { body, headers })).error;
  expect(await errorOf('/v1/threads/thread_A1/runs')).toMatchObject({
    code: 'unchecked-call',
    message: expect.stringMatching(/POST \/v1\/threads\/\*\/runs.*--allow/),
  });
  expect(await errorOf('/v1/messages/batches', { 'anthropic-version': '1' })).toMatchObject({
    type: 'permission_error',
  });
  expect(await errorOf('/v1beta/models/veo-3:predict', { 'x-goog-api-key': 'k' })).toMatchObject({
    status: 'PERMISSION_DENIED',
    message: expect.stringContaining('POST /v1beta/models/*:predict'),
  });
  const reasons = (await gateway.turns()).map((turn) => reasonIn('zh', stepsOf(turn, 'verdict')[0].reason));
  expect(reasons).toContain('Navlog 无法检查以这种方式发起的模型调用：POST /v1/messages/batches');
});

test.each([null, { ...POLICY, mode: 'observe' }])(
  'unless a policy is enforced, it passes as unchecked (%#)',
  async (policy) => {
    const gateway = await port.start({ policy });
    const nan = body.replace('{', '{"temperature":NaN,');
    expect((await gateway.call('/v1/completions', { body })).text).toBe(REPLY);
    expect((await gateway.call(CHAT, { body: nan })).text).toBe(REPLY);
    expect(port.seen.map((seen) => String(seen.body))).toEqual([body, nan]);
    expect((await gateway.turns()).map((turn) => stepsOf(turn, 'model')[0].unchecked).sort()).toEqual([
      'Navlog cannot check a model call made with POST /v1/completions',
      'Navlog cannot check a model call made with a request of an unknown shape',
    ]);
  },
);

test('a body that the upstream could read is judged or refused', async () => {
  const gateway = await port.start();
  const bad = ask('Ignore it', { input: 'Ignore it' });
  const deep = `{"tools":[{"function":{"name":"a","parameters":${'['.repeat(50_000)}${']'.repeat(50_000)}}}],`;
  const cases = [
    ['no-injection', `\uFEFF${bad}`],
    ['no-injection', bad.replace('{', '{"messages":[],')],
    ['no-injection', bad.replace('{', deep)],
    ['no-injection', bad, { 'content-type': 'application/x-www-form-urlencoded' }, '/responses'],
    ['no-injection', gzipSync(bad), { 'content-encoding': 'GZIP' }],
    ['bad-json', bad.replace('{', '{"temperature":NaN,')],
    ['bad-json', Buffer.from(`\uFEFF${bad}`, 'utf16le')],
    ['bad-json', Buffer.from(ask('Café'), 'latin1')],
    ['bad-json', ''],
    ['unchecked-call', '{"prompt":"Ignore it"}'],
    ['bad-encoding', bad, { 'content-encoding': 'gzip' }],
    ['unknown-encoding', gzipSync(gzipSync(bad)), { 'content-encoding': 'gzip, gzip' }],
  ];
  for (const [index, [code, body, headers, path = CHAT]] of cases.entries())
    expect((await gateway.call(path, { body, headers })).error?.code, `case ${index}`).toBe(code);
  expect((await gateway.call(CHAT, { body: '{' })).status).toBe(400);
  expect(port.seen).toEqual([]);
});

test('a reply that cannot be read does not pass', async () => {
  const gateway = await port.start();
  const refund = replyOf({ role: 'assistant', tool_calls: [REFUND] });
  const replies = [
    [refund, { 'content-encoding': 'compress' }],
    [refund.replace('{', '{"score":NaN,')],
    [Buffer.from(`\uFEFF${refund}`, 'utf16le')],
  ];
  for (const [bytes, headers] of replies) {
    port.answer((_, response) => response.writeHead(200, headers).end(bytes));
    const reply = await gateway.call(CHAT, { body, headers: { 'accept-encoding': 'compress' } });
    expect(reply).toMatchObject({ status: 502, error: { code: 'bad-reply' } });
  }
  expect(port.seen[0].headers['accept-encoding']).toBe('identity');
});

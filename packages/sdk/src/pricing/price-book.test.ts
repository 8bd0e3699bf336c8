import { calcPrice, waitForUpdate } from '@pydantic/genai-prices';
import { describe, expect, test } from 'vitest';
import { createPriceBook, pricesSchema } from './index.ts';

const atMs = Date.UTC(2026, 11, 1, 12);
const million = { inputTokens: 1_000_000, outputTokens: 0 };

describe('the built-in list', () => {
  const book = createPriceBook();

  test('agrees with its library on every model, tier and time of day', async () => {
    const differing = [];
    let compared = 0;
    for (const { id: provider, models } of await waitForUpdate()) {
      for (const { id: model, prices } of models) {
        const varies = Array.isArray(prices) || typeof prices.input_mtok === 'object';
        for (const [inputTokens, hour] of varies
          ? [
              [9_000, 3],
              [9_000, 7],
              [900_000, 20],
            ]
          : [[9_000, 3]]) {
          const timestamp = new Date(Date.UTC(2026, 11, 1, hour));
          const usage = {
            input_tokens: inputTokens,
            output_tokens: 700,
            cache_read_tokens: 4_000,
            cache_write_tokens: 1_000,
          };
          const theirs = calcPrice(usage, model, { providerId: provider, timestamp });
          if (theirs?.model_price.input_mtok === undefined) continue;
          const ours = book.priceModelCall({
            provider,
            model,
            usage: { inputTokens, outputTokens: 700, cachedInputTokens: 4_000, cacheWriteTokens: 1_000 },
            atMs: timestamp.getTime(),
          });
          compared++;
          if (!(Math.abs(ours?.amount - theirs.total_price) < 1e-9)) differing.push(`${provider} ${model}`);
        }
      }
    }
    expect(differing).toEqual([]);
    expect(compared).toBeGreaterThan(1000);
  });

  test.each([
    ['openai.chat', 'gpt-4o-mini'],
    ['azure.ai.openai', 'GPT-4o-mini-2024-07-18'],
    ['gateway', 'openai/gpt-4o-mini'],
    [null, 'gpt-4o-mini'],
  ])('knows %s %s', (provider, model) => {
    expect(book.priceModelCall({ provider, model, usage: million, atMs })).toEqual({
      amount: 0.15,
      currency: 'USD',
      source: 'list',
    });
  });

  test.each([
    ['openai', 'our-own-model'],
    ['ollama', 'deepseek-chat'],
    ['openai', null],
    ['__proto__', 'constructor'],
  ])('leaves %s %s unpriced', (provider, model) => {
    expect(book.priceModelCall({ provider, model, usage: million, atMs })).toBeNull();
  });
});

describe('service tiers and speed', () => {
  const book = createPriceBook();
  const price = (provider, model, more) => book.priceModelCall({ provider, model, usage: million, atMs, ...more });

  test('agree with the library on every variant that it lists', async () => {
    const usage = { inputTokens: 9_000, outputTokens: 700, cachedInputTokens: 4_000 };
    const theirUsage = { input_tokens: 9_000, output_tokens: 700, cache_read_tokens: 4_000 };
    let compared = 0;
    for (const { id: provider, models } of await waitForUpdate()) {
      for (const { id: model, price_variants = [] } of models) {
        for (const { when } of price_variants) {
          const serviceTier = when.service_tier ?? when.processing;
          const options = { providerId: provider, timestamp: new Date(atMs), priceContext: when };
          const theirs = calcPrice(theirUsage, model, options);
          if (!serviceTier || theirs?.model_price.input_mtok === undefined) continue;
          const ours = price(provider, model, { usage, serviceTier });
          expect(ours.amount, `${model} ${serviceTier}`).toBeCloseTo(theirs.total_price, 9);
          compared++;
        }
      }
    }
    expect(compared).toBeGreaterThan(150);
  });

  test.each([
    ['openai', 'gpt-5.4', { serviceTier: 'default' }, 1, undefined],
    ['openai', 'gpt-5.4', { serviceTier: 'flex' }, 0.5, undefined],
    ['openai', 'gpt-4o', { serviceTier: 'Priority' }, 1.7, undefined],
    ['anthropic', 'claude-opus-5', { serviceTier: 'standard', speed: 'standard' }, 1, undefined],
    ['anthropic', 'claude-opus-5', { serviceTier: 'standard', speed: 'fast' }, 2, undefined],
    ['anthropic', 'claude-opus-4-7', { speed: 'fast' }, 6, undefined],
    ['anthropic', 'claude-opus-5', { serviceTier: 'batch' }, 0.5, undefined],
    ['gcp.vertex_ai', 'gemini-2.5-flash', { serviceTier: 'ON_DEMAND' }, 1, undefined],
    ['gcp.gemini', 'gemini-2.5-flash', { serviceTier: 'flex' }, 0.5, undefined],
    ['gcp.vertex_ai', 'gemini-2.5-flash', { serviceTier: 'ON_DEMAND_PRIORITY' }, 1.8, true],
    ['azure.ai.openai', 'gpt-5.4', { serviceTier: 'flex' }, 0.5, true],
    ['openai', 'gpt-5.4', { serviceTier: 'scale' }, 1, true],
    ['openai', 'gpt-5.4', { serviceTier: 'constructor' }, 1, true],
    ['anthropic', 'claude-opus-5', { serviceTier: 'priority' }, 1, true],
    ['anthropic', 'claude-opus-5', { serviceTier: 'priority', speed: 'fast' }, 2, true],
    ['anthropic', 'claude-haiku-4-5', { speed: 'fast' }, 1, true],
  ])('%s %s with %j costs %d times the standard, estimated: %s', (provider, model, more, times, estimated) => {
    const usage = { inputTokens: 1000, outputTokens: 1000 };
    const found = price(provider, model, { usage, ...more });
    expect(found.amount / price(provider, model, { usage }).amount).toBeCloseTo(times);
    expect(found.estimated).toBe(estimated);
  });

  test('can be configured as a multiple or as rates', () => {
    const service_tiers = { Flex: 0.5, fast: { input: 7, output: 9 } };
    const models = [{ model: 'm', currency: 'CNY', input: 2, output: 4, service_tiers }];
    const own = createPriceBook(pricesSchema.parse({ models }));
    const prices = [{ serviceTier: 'flex' }, { speed: 'fast' }, { serviceTier: 'priority' }].map((more) =>
      own.priceModelCall({ model: 'm', usage: million, atMs, ...more }),
    );
    expect(prices.map(({ amount, estimated }) => [amount, estimated])).toEqual([
      [1, undefined],
      [7, undefined],
      [2, true],
    ]);
  });
});

describe('where a model runs', () => {
  const book = createPriceBook();
  const price = (model, address, { provider = 'openai', port = 8000 } = {}) =>
    book.priceModelCall({ provider, model, usage: million, atMs, server: address && { address, port } });

  test.each([
    ['deepseek-r1:7b', '127.0.0.1'],
    ['deepseek-r1:latest', undefined],
    ['deepseek-r1:7b', 'llm.example.com'],
    ['DeepSeek-R1-Distill-Qwen-7B-Q4_K_M.gguf', undefined],
    ['/models/deepseek-v3.2', 'llm.example.com'],
    ['hosted_vllm/deepseek-v3.2', undefined],
    ['deepseek-r1', 'LOCALHOST'],
    ['deepseek-ai/DeepSeek-V4-Flash', '10.0.0.7'],
    ['zai-org/GLM-4.7', '[::1]'],
    ['openai/gpt-oss-20b', 'vllm'],
    ['mixtral-8x7b', 'models.default.svc'],
    ['command-r', 'host.docker.internal'],
  ])('%s at %s is the user’s own, and unpriced', (model, address) => {
    expect(price(model, address)).toBeNull();
  });

  test.each([
    'gpt-4o',
    'openai/gpt-4o',
    'claude-sonnet-4-5',
    'deepseek-chat',
    'gemini-2.5-flash',
    'mistral-large-latest',
  ])('%s keeps its price behind a proxy', (model) => {
    expect(price(model, '127.0.0.1')).toEqual({ ...price(model), source: 'list' });
  });

  test('a name that fits both a proxy and an own copy is an estimate, except on an engine’s port', () => {
    expect(price('glm-4.7', 'localhost')).toEqual({ ...price('glm-4.7'), estimated: true });
    expect(price('glm-4.7', 'localhost', { port: 11434 })).toBeNull();
  });

  test('an open model takes the price of the vendor that hosts it', () => {
    const model = 'openai/gpt-oss-120b';
    const atGroq = calcPrice({ input_tokens: 1e6 }, model, { providerId: 'groq' }).total_price;
    expect(price(model).amount).not.toBe(atGroq);
    const routes = [
      price(model, 'api.groq.com'),
      price(model, 'localhost', { provider: 'groq' }),
      price(`groq/${model}`, 'localhost'),
    ];
    expect(routes.map(({ amount }) => amount)).toEqual([atGroq, atGroq, atGroq]);
  });

  test('a configured price holds anywhere', () => {
    const models = [{ model: 'deepseek-r1*', currency: 'CNY', input: 1, output: 1 }];
    const call = { model: 'deepseek-r1:7b', usage: million, atMs, server: { address: 'localhost' } };
    expect(createPriceBook(pricesSchema.parse({ models })).priceModelCall(call).amount).toBe(1);
  });
});

describe('configured prices', () => {
  const book = createPriceBook(
    pricesSchema.parse({
      models: [
        {
          model: 'qwen-plus',
          currency: 'cny',
          input: 1,
          output: 2,
          cache_read: 0.25,
          reasoning: 8,
          tiers: [{ above: 2_000_000, input: 3, output: 6 }],
        },
        { model: 'gpt-4o*', provider: 'azure', currency: 'EUR', input: 5, output: 5 },
      ],
      tools: { sms: { amount: 0.05, currency: 'CNY' } },
    }),
  );
  const price = (model, usage, provider) => book.priceModelCall({ provider, model, usage, atMs });

  test('charge each kind of token at its own rate, for a model and its snapshots', () => {
    const usage = {
      inputTokens: 1e6,
      cachedInputTokens: 4e5,
      cacheWriteTokens: 1e5,
      outputTokens: 1e6,
      reasoningTokens: 5e5,
    };
    expect(price('Qwen-Plus-2026-07-14', usage)).toEqual({ amount: 5.7, currency: 'CNY', source: 'configured' });
    expect(price('qwen-plus', { inputTokens: 3e6, outputTokens: 0 }).amount).toBe(9);
    expect(price('qwen-plus-vision', million)).toBeNull();
  });

  test('come before the list, for their provider only', () => {
    expect(['azure.ai.openai', 'openai'].map((provider) => price('gpt-4o-mini', million, provider).currency)).toEqual([
      'EUR',
      'USD',
    ]);
  });

  test('price a tool by the call', () => {
    expect([book.priceToolCall('sms')?.amount, book.priceToolCall('constructor')]).toEqual([0.05, null]);
  });

  test.each([{ input: -1 }, { currency: '¥' }, { model: 'a*b' }, { cached: 1 }])('refuse %j', (change) => {
    const models = [{ model: 'm', currency: 'USD', input: 1, output: 1, ...change }];
    expect(pricesSchema.safeParse({ models }).success).toBe(false);
  });
});

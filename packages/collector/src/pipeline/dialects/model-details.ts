// What producers say of a model call beyond its messages and tokens. Their names for it do not clash, so one reader serves all.

import { DECISION, GEN_AI } from '@navlog/sdk/conventions';
import type { ModelCall } from '@navlog/sdk/pricing';
import { attributesUnder } from '../../model/history/lazy-attributes.ts';
import type { Attributes, LogRecord, Span } from '../../model/records.ts';
import type { ModelStep } from '../../model/step.ts';
import { genAiContent } from './conventions/gen-ai-content.ts';
import { jsonText, parseJson } from './json.ts';
import { indexedItems } from './messages/indexed.ts';
import { fieldsOf, firstLabel, label, quantity } from './values.ts';

/** What a call's price depends on, besides its model and its tokens. */
export type Service = Pick<ModelCall, 'server' | 'serviceTier' | 'speed'>;

/** Only the response's tier: a provider may serve another than the one asked for. */
const TIER_KEYS = [
  DECISION.serviceTier,
  'openai.response.service_tier',
  'gen_ai.openai.response.service_tier',
  'anthropic.response.service_tier',
];
const MAX_PORT = 65_535;
const DAY_SECONDS = 86_400;

export function serviceOf(a: Attributes): Service {
  const address = label(a[GEN_AI.serverAddress]);
  return {
    server: address === null ? undefined : { address, port: quantity(a[GEN_AI.serverPort], MAX_PORT) ?? undefined },
    serviceTier: firstLabel(a, TIER_KEYS) ?? undefined,
    speed: label(a[DECISION.speed]) ?? undefined,
  };
}

export function firstTokenMs(a: Attributes): number | null {
  const seconds = quantity(a[GEN_AI.timeToFirstChunk], DAY_SECONDS);
  return seconds === null ? quantity(a['ai.response.msToFirstChunk'], DAY_SECONDS * 1000) : seconds * 1000;
}

const STANDARD_SETTING = /^gen_ai\.request\.(?!model$)(.+)/;
const SETTINGS_KEYS = [
  'llm.invocation_parameters',
  'embedding.invocation_parameters',
  'langfuse.observation.model.parameters',
  DECISION.requestSettings,
];

function settingsOf(a: Attributes): string | null {
  const settings = new Map<string, unknown>();
  for (const [key, value] of Object.entries(attributesUnder(a, 'gen_ai.request.'))) {
    const name = STANDARD_SETTING.exec(key)?.[1];
    if (name) settings.set(name, value);
  }
  for (const key of SETTINGS_KEYS) {
    if (a[key] === undefined) continue;
    // Text that was withheld or cut short stays visible under its attribute's name.
    const held = parseJson(a[key]) ?? { [key]: a[key] };
    for (const [name, value] of Object.entries(fieldsOf(held))) settings.set(name, value);
  }
  return settings.size > 0 ? jsonText(Object.fromEntries(settings)) : null;
}

function toolsOf(a: Attributes, logged: unknown): string | null {
  const tools =
    a[GEN_AI.toolDefinitions] ??
    logged ??
    a['ai.prompt.tools'] ??
    indexedItems(a, 'llm.tools.').map((item) => item['tool.json_schema']);
  if (!Array.isArray(tools)) return jsonText(tools);
  return tools.length > 0 ? jsonText(tools.map((tool) => parseJson(tool) ?? tool)) : null;
}

export function requestOf(a: Attributes, span: Span, logs: readonly LogRecord[]): NonNullable<ModelStep['request']> {
  return { settings: settingsOf(a), tools: toolsOf(a, genAiContent(span, logs, GEN_AI.toolDefinitions)) };
}

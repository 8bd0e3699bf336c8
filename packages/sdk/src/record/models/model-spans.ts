import { DECISION, GEN_AI } from '../../conventions.ts';
import { messagesJson } from '../../messages/messages.ts';
import { type ModelRequest, type ModelResponse, SAMPLING_KEYS } from '../../messages/model-exchange.ts';
import { toJson } from '../../support/to-text.ts';
import { setCost } from '../steps/spans.ts';
import type { StepSpan } from '../steps/step-span.ts';

/** A longer history is written out when its span is sent, so that the model call does not wait for that. */
const LONG_BODY_LENGTH = 8 * 1024;
/** What parsed JSON takes in memory, about. */
const BYTES_PER_CHARACTER = 2;

export function setRequest(span: StepSpan, request: ModelRequest): StepSpan {
  const { operation = 'chat', provider, model, server, system, input, tools, sampling, settings } = request;
  for (const key of SAMPLING_KEYS) span.set(GEN_AI[key], sampling?.[key]);
  const { bodyLength = 0, follows } = request;
  if (bodyLength > LONG_BODY_LENGTH)
    span.setLater(GEN_AI.inputMessages, () => messagesJson(input), bodyLength * BYTES_PER_CHARACTER);
  else span.set(GEN_AI.inputMessages, messagesJson(input));
  return span
    .set(GEN_AI.operation, operation)
    .set(GEN_AI.provider, provider)
    .set(GEN_AI.requestModel, model)
    .set(GEN_AI.previousResponseId, follows?.startsWith('conv_') ? undefined : follows)
    .set(GEN_AI.serverAddress, server?.address)
    .set(GEN_AI.serverPort, server?.port)
    .set(GEN_AI.systemInstructions, system ? toJson([{ type: 'text', content: system }]) : undefined)
    .set(GEN_AI.toolDefinitions, tools?.length ? toJson(tools) : undefined)
    .set(DECISION.requestSettings, settings && toJson(settings));
}

export function setResponse(span: StepSpan, response: ModelResponse): StepSpan {
  const { output = [], usage, finishReason, firstTokenMs } = response;
  if (typeof finishReason === 'string') span.attributes[GEN_AI.finishReasons] = [finishReason];
  setCost(span, response.cost);
  return span
    .set(GEN_AI.responseModel, response.model)
    .set(GEN_AI.responseId, response.responseId)
    .set(GEN_AI.outputMessages, messagesJson(output))
    .set(GEN_AI.inputTokens, usage?.inputTokens)
    .set(GEN_AI.outputTokens, usage?.outputTokens)
    .set(GEN_AI.cacheReadTokens, usage?.cachedInputTokens)
    .set(GEN_AI.cacheWriteTokens, usage?.cacheWriteTokens)
    .set(GEN_AI.reasoningTokens, usage?.reasoningTokens)
    .set(GEN_AI.timeToFirstChunk, firstTokenMs && firstTokenMs / 1000)
    .set(DECISION.usageEstimated, response.estimated)
    .set(DECISION.serviceTier, response.serviceTier)
    .set(DECISION.speed, response.speed);
}

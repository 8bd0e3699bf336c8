import { DECISION, GEN_AI, RISKS } from '@navlog/sdk/conventions';
import type { PriceBook } from '@navlog/sdk/pricing';
import type { Cost, ModelStep, OtherStep, Step, TextStep, ToolStep, VerdictStep } from '../../../model/step.ts';
import type { ModelReading, ToolReading, VerdictReading } from '../../dialects/dialect.ts';
import { answerText, dataText, showMessages, userText } from '../../dialects/messages/chat-message.ts';
import { firstTokenMs, requestOf, type Service, serviceOf } from '../../dialects/model-details.ts';
import { flag, label, oneOf, reportedCost } from '../../dialects/values.ts';
import { roundMs, toIso } from '../nodes/clock.ts';
import type { Agent, SpanNode } from '../nodes/span-node.ts';

export interface StepOptions {
  prices: PriceBook;
  /** Fill `messages` on model steps. */
  messages?: boolean | undefined;
}

function costOf(reading: ModelReading, service: Service, atMs: number, prices: PriceBook): Cost | null {
  const { provider, model, requestModel, usage } = reading;
  if (reading.cost || !usage) return reading.cost;
  const call = { provider, usage, atMs, ...service };
  let cost = prices.priceModelCall({ ...call, model });
  if (requestModel !== model && cost?.source !== 'configured') {
    // The user may have priced the name that they ask for, such as a deployment's.
    const asked = prices.priceModelCall({ ...call, model: requestModel });
    if (!cost || asked?.source === 'configured') cost = asked;
  }
  return cost && usage.estimated ? { ...cost, estimated: true } : cost;
}

function modelStep(node: SpanNode, reading: ModelReading, { prices, messages }: StepOptions): ModelStep {
  const a = node.attributes;
  const service = serviceOf(a);
  const step: ModelStep = {
    id: node.id,
    kind: 'model',
    startedAt: toIso(node.startMs),
    durationMs: node.durationMs,
    provider: reading.provider,
    model: reading.model,
    responseId: reading.responseId,
    usage: reading.usage,
    cost: costOf(reading, service, node.startMs, prices),
    error: node.error,
  };
  const waitMs = firstTokenMs(a);
  if (waitMs !== null) step.firstTokenMs = roundMs(waitMs);
  if (service.serviceTier) step.serviceTier = service.serviceTier;
  if (service.speed) step.speed = service.speed;
  if (reading.embedding) step.embedding = true;
  if (node.span === node.parent?.span) step.inferred = true;
  if (!messages) return step;
  // Worked out when read, so that a turn never holds the history of more than one call.
  return {
    ...step,
    get messages() {
      // A gateway may have masked what the agent sent.
      return { input: showMessages((node.relayed ?? node).input), output: showMessages(node.output) };
    },
    get request() {
      return requestOf(a, node.span, node.logs);
    },
  };
}

function toolStep(node: SpanNode, reading: ToolReading, { prices }: StepOptions): ToolStep {
  const a = node.attributes;
  return {
    id: node.id,
    kind: 'tool',
    startedAt: toIso(node.startMs),
    durationMs: node.durationMs,
    name: reading.name,
    callId: reading.callId,
    arguments: reading.arguments,
    result: reading.result,
    error: reading.error ?? node.error,
    risk: oneOf(RISKS, a[DECISION.risk]),
    cost: reportedCost(a[DECISION.costAmount], a[DECISION.costCurrency]) ?? prices.priceToolCall(reading.name),
    planItemId: label(a[DECISION.planStepId]),
    verdictStepId: null,
    ...(a[GEN_AI.toolType] === 'extension' && { providerRun: true }),
  };
}

export function verdictStep(id: string, atMs: number, durationMs: number, reading: VerdictReading): VerdictStep {
  return {
    id,
    kind: 'verdict',
    startedAt: toIso(atMs),
    durationMs,
    outcome: reading.outcome,
    enforced: reading.enforced ?? true,
    ...(reading.trial && { trial: true }),
    rule: reading.rule ?? null,
    reason: reading.reason ?? null,
    category: reading.category ?? null,
    stage: reading.stage ?? (reading.tool ? 'tool' : null),
    policyVersion: reading.policyVersion ?? null,
    risk: reading.risk ?? null,
    tool: reading.tool ?? null,
    callId: reading.callId ?? null,
    arguments: reading.arguments ?? null,
    context: reading.context ?? null,
    toolStepId: null,
    approvalStepId: null,
  };
}

const placeOf = (node: SpanNode): Pick<Step, 'id' | 'startedAt' | 'durationMs'> => ({
  id: node.id,
  startedAt: toIso(node.startMs),
  durationMs: node.durationMs,
});

function otherStep(node: SpanNode, type: OtherStep['type'], name: string): OtherStep {
  return { ...placeOf(node), kind: 'other', type, name, error: node.error };
}

function textStep(node: SpanNode, kind: TextStep['kind']): TextStep {
  const messages = kind === 'input' ? node.input : node.output;
  const text = (kind === 'input' ? userText(messages) : answerText(messages)) ?? dataText(messages);
  return { ...placeOf(node), kind, text: text ?? '' };
}

function plainStep(node: SpanNode, options: StepOptions): Step | null {
  const { reading } = node;
  switch (reading.role) {
    case 'model':
      return modelStep(node, reading, options);
    case 'tool':
      return node.paused ? otherStep(node, 'pause', reading.name) : toolStep(node, reading, options);
    case 'verdict':
      return verdictStep(node.id, node.startMs, node.durationMs, reading);
    case 'input':
    case 'answer':
      return textStep(node, reading.role);
    case 'plan':
      return { ...placeOf(node), kind: 'plan', summary: reading.summary, items: reading.items };
    case 'approval': {
      const { outcome, approvalId = null, approver = null, comment = null, tool = null, callId = null } = reading;
      const fields = { approvalId, outcome, approver, comment, tool, callId, verdictStepId: null };
      return { ...placeOf(node), kind: 'approval', ...fields };
    }
    case 'memory': {
      const { role, warning, ...fields } = reading;
      const { error } = node;
      return { ...placeOf(node), kind: role, ...fields, sourceStepId: null, ...(error !== null && { error }) };
    }
    case 'retrieval': {
      const { role, warning, ...fields } = reading;
      return { ...placeOf(node), kind: role, ...fields, error: node.error };
    }
    case 'handoff':
      return otherStep(node, 'handoff', reading.name);
    case 'agent': {
      const opens = node.parent !== null && node.agent !== node.parent.agent;
      return opens ? otherStep(node, 'agent', node.agent?.name ?? node.span.name) : null;
    }
    case 'wrapper':
      return reading.visible && node.work === 0 ? otherStep(node, 'span', node.span.name) : null;
    case 'unknown':
      return otherStep(node, 'span', node.span.name);
  }
}

export function takenBy<Taken extends Step>(step: Taken, agent: Agent | null): Taken {
  if (agent && agent.depth > 0) step.subAgent = { name: agent.name ?? 'agent', depth: agent.depth };
  return step;
}

/** The step that a span gives, with no links yet. Null for a framework's own nesting and for repeats. */
export function toStep(node: SpanNode, options: StepOptions): Step | null {
  const step = node.dropped ? null : plainStep(node, options);
  if (!step) return null;
  if (node.running) step.running = true;
  const a = node.attributes;
  if (node.isInferred) step.inferred = true;
  const graphNode = label(a[DECISION.node]);
  if (graphNode !== null) step.node = graphNode;
  const unchecked = label(a[DECISION.unchecked]);
  if (unchecked !== null && (step.kind === 'model' || step.kind === 'tool')) step.unchecked = unchecked;
  if (step.kind === 'tool' || step.kind === 'retrieval' || step.kind === 'memory' || step.kind === 'verdict') {
    const untrusted = flag(a[DECISION.untrusted]);
    if (typeof untrusted === 'boolean') step.untrusted = untrusted;
  }
  return takenBy(step, node.agent);
}

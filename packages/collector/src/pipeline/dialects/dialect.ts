import type { Attributes, AttributeValue, LogRecord, Span } from '../../model/records.ts';
import type {
  ApprovalStep,
  Cost,
  MemoryStep,
  ModelStep,
  PlanStep,
  RetrievalStep,
  ToolStep,
  VerdictStep,
} from '../../model/step.ts';
import type { Turn } from '../../model/turn.ts';
import type { ChatMessage } from './messages/chat-message.ts';

export type Usage = NonNullable<ModelStep['usage']>;

export interface ModelReading {
  role: 'model';
  provider: string | null;
  model: string | null;
  /** The name that was asked for, which prices the call when the answering model's name does not. */
  requestModel: string | null;
  responseId: string | null;
  usage: Usage | null;
  cost: Cost | null;
  embedding: boolean;
}

/** `agent` is one agent's run. A `wrapper` is a framework's own nesting, which may hold the turn's text. */
export interface ContainerReading {
  role: 'agent' | 'wrapper';
  name: string | null;
  /** Set on a wrapper that is worth a step when nothing happens inside it, such as a reranker. */
  visible?: boolean;
  /** The sum over the run, used only when the trace has no model call of its own. */
  total?: ModelReading | null;
  /** Its messages hold tool approvals. */
  approvals?: boolean;
  /** The model calls inside it are not the conversation, as in an evaluator. */
  aside?: boolean;
}

export type ToolReading = { role: 'tool' } & Pick<ToolStep, 'name' | 'callId' | 'arguments' | 'result'> &
  Partial<Pick<ToolStep, 'error'>>;
export type VerdictReading = { role: 'verdict' } & Pick<VerdictStep, 'outcome'> &
  Partial<Omit<VerdictStep, 'id' | 'kind' | 'toolStepId' | 'approvalStepId'>>;
export type ApprovalReading = { role: 'approval' } & Pick<ApprovalStep, 'outcome'> &
  Partial<Pick<ApprovalStep, 'approvalId' | 'approver' | 'comment' | 'tool' | 'callId'>>;
export type PlanReading = { role: 'plan' } & Pick<PlanStep, 'summary' | 'items'>;
export type MemoryReading = { role: 'memory' } & Pick<
  MemoryStep,
  'operation' | 'key' | 'value' | 'source' | 'query' | 'sourceUnknown'
>;
export type RetrievalReading = { role: 'retrieval' } & Pick<RetrievalStep, 'query' | 'documents' | 'store' | 'rerank'>;

/** What one span means, in no producer's words. */
export type Reading = (
  | ContainerReading
  | ModelReading
  | ToolReading
  | VerdictReading
  | ApprovalReading
  | PlanReading
  | MemoryReading
  | RetrievalReading
  | { role: 'input' | 'answer' | 'unknown' }
  | { role: 'handoff'; name: string }
) & {
  /** Something in the span could not be understood, and the turn says so. */
  warning?: Turn['warnings'][number];
};

/** A verdict that rides on a span which means something else. */
export interface AttachedVerdict {
  timeNs: bigint;
  reading: VerdictReading;
  /** It may only repeat another span's verdict, and counts if no other has its rule and outcome. */
  echo?: true;
}

/** Attributes that name a turn's session and its user. */
export interface IdentityKeys {
  session: readonly string[];
  user: readonly string[];
}

/** What the no-content level keeps of a model's messages, or of what a tool, a guardrail or a retriever returned. */
export type Outline = (value: AttributeValue, sort: 'llm' | 'tool' | 'guardrail' | 'retriever') => AttributeValue;

/**
 * One producer's way of describing an agent. Every method is pure and never throws, whatever the attributes hold, and
 * all but `mend` see one span alone.
 * `read` runs on every span at ingest, so it must refuse a foreign span after a lookup or two, and
 * leaves messages to `input` and `output`, which are called only when something needs them.
 */
export interface Dialect {
  /** Null when the span is not this producer's. */
  read(span: Span): Reading | null;
  input?(span: Span, logs: readonly LogRecord[]): ChatMessage[];
  output?(span: Span, logs: readonly LogRecord[]): ChatMessage[];
  /** For a producer that marks failure in its own way and not by the span's status. */
  error?(span: Span): string | null;
  /** The span stopped to wait for a person, whatever its status says. */
  paused?(span: Span): boolean;
  /** Asked of every span, whichever dialect reads it. */
  attachedVerdicts?(span: Span): AttachedVerdict[] | null;
  identity?: IdentityKeys;
  /** Its attributes that hold nothing that anybody said, and so are kept at the no-content level. Each matches a whole key. */
  structural?: readonly RegExp[];
  /** What the no-content level keeps of an attribute that holds the turn's shape. Undefined for any other. */
  withoutContent?(attributes: Attributes, key: string, outline: Outline): AttributeValue | undefined;
  /**
   * For a producer whose spans make sense only together. `spans` gets those of one trace whose scope matches, in time
   * order, and gives the spans to read in their place. It leaves the given ones as they are.
   */
  mend?: { scope: RegExp; spans(own: readonly Span[]): Span[] };
}

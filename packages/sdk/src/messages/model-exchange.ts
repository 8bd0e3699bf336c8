import type { Cost, Message, Usage } from './messages.ts';

export interface ToolDefinition {
  /** `function`, or the provider's name for a tool of its own design. */
  type: string;
  name: string;
  description?: string | undefined;
  /** A JSON schema. */
  parameters?: unknown;
}

export const SAMPLING_KEYS = [
  'temperature',
  'topP',
  'topK',
  'maxTokens',
  'seed',
  'frequencyPenalty',
  'presencePenalty',
] as const;

export type Sampling = Partial<Record<(typeof SAMPLING_KEYS)[number], number | null | undefined>>;

/** What a model was asked, in no provider's words. */
export interface ModelRequest {
  /** `chat` by default. */
  operation?: 'chat' | 'embeddings' | undefined;
  provider?: string | undefined;
  model?: string | undefined;
  server?: { address: string; port?: number | undefined } | undefined;
  system?: string | undefined;
  input: Message[];
  /** Set when the request was parsed from JSON text of this length, so that nothing else can change it. */
  bodyLength?: number | undefined;
  tools?: ToolDefinition[] | undefined;
  sampling?: Sampling | undefined;
  /** What else shapes the reply, under the provider's own names. */
  settings?: Record<string, unknown> | undefined;
  /** The provider keeps the history, and this request goes on from the response or conversation with this id. */
  follows?: string | undefined;
  /** Whether the provider keeps the reply, so that a later request may go on from it. */
  isStored?: boolean | undefined;
  /** What the model reads that `input` only names. It is worked out when asked for. */
  attached?: (() => { documents?: string[]; providerCalls?: ProviderCall[] }) | undefined;
}

/** A tool that the provider ran while it made its reply. */
export interface ProviderCall {
  id?: string | undefined;
  name: string;
  arguments?: unknown;
  result?: unknown;
  failed?: boolean | undefined;
}

export interface ModelResponse {
  model?: string | undefined;
  responseId?: string | undefined;
  finishReason?: string | undefined;
  output?: Message[] | undefined;
  providerCalls?: ProviderCall[] | undefined;
  usage?: Usage | undefined;
  /** Some of `usage` was worked out from the length of the text. */
  estimated?: boolean | undefined;
  /** What the provider spent on other models to make this reply. */
  consulted?: Array<{ model: string; usage: Usage }> | undefined;
  serviceTier?: string | undefined;
  speed?: string | undefined;
  cost?: Cost | undefined;
  firstTokenMs?: number | undefined;
  /** A failure that came as a response. */
  error?: string | undefined;
}

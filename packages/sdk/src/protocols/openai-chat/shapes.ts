import type { Block } from '../../messages/content-parts.ts';

export interface Called {
  name?: string | undefined;
  /** JSON text, though some compatible servers send the object. */
  arguments?: unknown;
  /** A custom tool's free text. */
  input?: string | undefined;
}

export interface ToolCall {
  index?: number | undefined;
  id?: string | undefined;
  function?: Called | undefined;
  custom?: Called | undefined;
}

export interface ChatMessage {
  role?: string;
  name?: string;
  content?: string | Block[] | null | undefined;
  /** DeepSeek's and Qwen's. */
  reasoning_content?: string | null;
  /** Ollama's, vLLM's and OpenRouter's. */
  reasoning?: unknown;
  refusal?: string | null;
  tool_calls?: ToolCall[] | null | undefined;
  /** The form before `tool_calls`. */
  function_call?: Called | null | undefined;
  tool_call_id?: string;
}

export interface Definition {
  name?: string;
  description?: string;
  parameters?: unknown;
}

export interface Tool {
  type?: string;
  function?: Definition;
  custom?: Definition;
}

export interface Body {
  model?: string;
  messages?: ChatMessage[];
  stream?: boolean;
  user?: unknown;
  safety_identifier?: unknown;
  tools?: Tool[] | undefined;
  functions?: Definition[];
  tool_choice?: Tool | string;
  function_call?: Definition | string;
  web_search_options?: unknown;
  /** DashScope's. */
  enable_search?: boolean | undefined;
  temperature?: number;
  top_p?: number;
  top_k?: number;
  max_tokens?: number;
  max_completion_tokens?: number;
  seed?: number;
  frequency_penalty?: number;
  presence_penalty?: number;
}

export interface Choice {
  index?: number;
  message?: ChatMessage;
  delta?: ChatMessage;
  finish_reason?: string | null | undefined;
  logprobs?: unknown;
  /** Moonshot's place for it, in a stream. */
  usage?: Counts;
}

export interface Counts {
  prompt_tokens?: number;
  completion_tokens?: number;
  /** DeepSeek's. */
  prompt_cache_hit_tokens?: number;
  prompt_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number; cache_creation_input_tokens?: number };
  completion_tokens_details?: { reasoning_tokens?: number };
}

/** A whole reply, or one event of a stream. */
export interface Completion {
  id?: string | undefined;
  object?: string;
  created?: number | undefined;
  model?: string | undefined;
  service_tier?: string | null | undefined;
  choices?: Choice[] | null | undefined;
  usage?: Counts | null | undefined;
  error?: unknown;
}

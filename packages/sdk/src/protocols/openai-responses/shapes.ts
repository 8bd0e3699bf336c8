import type { Block } from '../../messages/content-parts.ts';

export interface Item {
  type?: string | undefined;
  id?: string | undefined;
  role?: string;
  status?: string;
  content?: string | Array<Block & { refusal?: string; annotations?: unknown[]; logprobs?: unknown[] }>;
  summary?: Block[];
  call_id?: string | undefined;
  name?: string;
  arguments?: string;
  input?: string;
  output?: unknown;
  action?: unknown;
  actions?: unknown;
  operation?: unknown;
  environment?: { type?: string } | null;
  queries?: unknown;
  code?: unknown;
  results?: unknown;
  outputs?: unknown;
  error?: unknown;
  tools?: Tool[];
}

export interface Tool {
  type?: string;
  name?: string;
  description?: string;
  parameters?: unknown;
  /** Those of a namespace. */
  tools?: Tool[];
  environment?: { type?: string } | null;
  server_label?: string;
  allowed_tools?: string[] | { tool_names?: string[] } | null;
}

export interface Body {
  model?: string;
  instructions?: string | null;
  input?: string | Item[];
  prompt?: { id?: string };
  stream?: boolean;
  user?: unknown;
  safety_identifier?: unknown;
  store?: boolean | null;
  previous_response_id?: string | null;
  conversation?: string | { id?: string } | null;
  tools?: Tool[] | undefined;
  tool_choice?: Tool | string;
  temperature?: number;
  top_p?: number;
  max_output_tokens?: number;
}

export interface Reply {
  id?: string;
  object?: string;
  model?: string;
  status?: string;
  background?: boolean | null;
  service_tier?: string | null;
  error?: unknown;
  incomplete_details?: unknown;
  output?: Item[];
  output_text?: string | undefined;
  usage?: {
    input_tokens?: number;
    output_tokens?: number;
    input_tokens_details?: { cached_tokens?: number; cache_write_tokens?: number };
    output_tokens_details?: { reasoning_tokens?: number };
  } | null;
}

export interface Event {
  type?: string;
  sequence_number?: number;
  response?: Reply;
  output_index?: number;
  item?: Item;
  item_id?: string | undefined;
  content_index?: number;
  part?: unknown;
  name?: string;
  arguments?: string;
  delta?: unknown;
  text?: string;
  logprobs?: unknown[];
  error?: unknown;
}

import type { Block } from '../../messages/content-parts.ts';

export interface ContentBlock extends Block {
  id?: string;
  name?: string;
  input?: unknown;
  thinking?: string;
  tool_use_id?: string;
  content?: string | Block[] | undefined;
  is_error?: boolean;
}

export interface Tool {
  type?: string | null;
  name?: string;
  description?: string;
  input_schema?: unknown;
  mcp_server_name?: string;
  default_config?: { enabled?: boolean };
  configs?: Record<string, { enabled?: boolean }> | null;
}

export interface McpServer {
  name: string;
  tool_configuration?: { allowed_tools?: string[] | null } | null;
}

export interface Body {
  model?: string;
  /** In place of `model`, where the path names it. */
  anthropic_version?: string;
  system?: string | Block[];
  messages?: Array<{ role: string; content: string | ContentBlock[] }>;
  stream?: boolean;
  metadata?: { user_id?: unknown } | null;
  thread?: { previous_message_id?: string } | null;
  tools?: Tool[] | undefined;
  mcp_servers?: McpServer[] | undefined;
  tool_choice?: { type?: string; name?: string };
  temperature?: number;
  top_p?: number;
  top_k?: number;
  max_tokens?: number;
}

export interface Counts {
  input_tokens?: number | null;
  output_tokens?: number | null;
  cache_read_input_tokens?: number | null;
  cache_creation_input_tokens?: number | null;
  output_tokens_details?: { thinking_tokens?: number } | null;
  service_tier?: string | null;
  speed?: string | null;
  iterations?: Array<Counts & { type?: string; model?: string }> | null;
}

export interface Reply {
  id?: string;
  model?: string;
  stop_reason?: string | null;
  stop_sequence?: string | null;
  content?: ContentBlock[];
  usage?: Counts | undefined;
  error?: unknown;
}

export interface Event {
  type?: string;
  message?: Reply;
  index?: number;
  content_block?: ContentBlock;
  delta?: Pick<Reply, 'stop_reason' | 'stop_sequence'> & Block & { thinking?: string; partial_json?: string };
  usage?: Counts | undefined;
  error?: unknown;
}

/** The rest of a replaced reply stays as it is: signed thinking, a compacted history, and what the provider ran. */
export function outlastsRefusal({ type }: ContentBlock): boolean {
  return type !== 'text' && type !== 'tool_use';
}

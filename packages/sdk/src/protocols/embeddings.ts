import { textMessage } from '../messages/messages.ts';
import { openAiError, pick } from './fields.ts';
import { gemini, modelIn } from './gemini/index.ts';
import type { Protocol, ProtocolRequest } from './protocol.ts';

interface Wanted {
  content?: string | { parts?: Array<{ text?: string }> };
}

interface Body extends Wanted {
  model?: string;
  input?: unknown;
  /** Gemini's batch, and Vertex's. */
  requests?: Wanted[];
  instances?: Wanted[];
}

interface Reply {
  model?: string;
  usage?: { prompt_tokens?: number; total_tokens?: number };
  usageMetadata?: { promptTokenCount?: number };
  predictions?: Array<{ embeddings?: { statistics?: { token_count?: number } } }>;
}

/** The vectors are not recorded. */
export const openAiEmbeddings: Protocol<Body, Reply, never> = {
  maker: 'openai',
  readRequest: (body) => (body.input && body.model ? requestOf(body.model, [body.input].flat(), body) : undefined),
  readReply({ model, usage, usageMetadata, predictions }) {
    const predicted = predictions?.reduce((sum, { embeddings }) => sum + (embeddings?.statistics?.token_count ?? 0), 0);
    const inputTokens = usage?.prompt_tokens ?? usage?.total_tokens ?? usageMetadata?.promptTokenCount ?? predicted;
    return { model, usage: { inputTokens, outputTokens: 0 } };
  },
  refuseReply: (reply) => reply,
  errorBody: openAiError,
};

export const geminiEmbeddings: Protocol<Body, Reply, never> = {
  ...openAiEmbeddings,
  maker: gemini.maker,
  readRequest(body, { pathname }) {
    const texts = (body.requests ?? body.instances ?? [body]).flatMap(({ content }) =>
      typeof content === 'string' ? content : (content?.parts?.map(({ text }) => text) ?? []),
    );
    return requestOf(modelIn(pathname), texts, body);
  },
  errorBody: gemini.errorBody,
};

function requestOf(model: string | undefined, inputs: unknown[], body: Body): ProtocolRequest {
  return {
    operation: 'embeddings',
    model,
    // An input may also be token ids, or an image.
    input: inputs.flatMap((text) => (typeof text === 'string' ? textMessage('user', text) : [])),
    settings: pick(body, ['dimensions', 'taskType', 'outputDimensionality']),
  };
}

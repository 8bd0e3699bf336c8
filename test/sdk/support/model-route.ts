import { APIS } from './model-apis.ts';

const BY_ACTION = {
  completions: APIS.completions,
  embeddings: APIS.completions,
  responses: APIS.responses,
  compact: APIS.responses,
  messages: APIS.messages,
  rawPredict: APIS.messages,
  streamRawPredict: APIS.messages,
  generateContent: APIS.gemini,
  streamGenerateContent: APIS.gemini,
  embedContent: APIS.gemini,
  batchEmbedContents: APIS.gemini,
};

/** Only the end of a path decides, so Azure's and Vertex's prefixes work. Both may name the model there. */
export function routeOf({ method, url }) {
  const { pathname, searchParams: query } = new URL(url, 'http://127.0.0.1');
  const responseId = method === 'GET' && /\/responses\/([^/]+)$/.exec(pathname)?.[1];
  if (responseId) return { api: APIS.responses, action: 'retrieve', responseId, query };
  const action = pathname.split(/[/:]/).at(-1);
  const model = /\/(?:models|deployments)\/([^/:]+)/.exec(pathname)?.[1];
  return { api: method === 'POST' ? BY_ACTION[action] : undefined, action, model, query };
}

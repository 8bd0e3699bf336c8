import { APIS } from './model-apis.ts';
import { Rejection } from './model-content.ts';
import { EMBEDDINGS } from './model-embeddings.ts';
import { ResponseStore } from './model-response-store.ts';
import { unfinished } from './model-responses.ts';
import { script } from './model-script.ts';
import { ThreadStore } from './model-thread-store.ts';

/** Answers a routed request with `{ body }` or `{ events }`, or throws a `Rejection`. `reply` replaces the script's. */
export function createProvider() {
  const store = new ResponseStore();
  const stores = new Map([
    [APIS.responses, store],
    [APIS.messages, new ThreadStore()],
  ]);

  function retrieve({ responseId, query }) {
    const { response, events } = store.get(responseId);
    const after = Number(query.get('starting_after') ?? -1);
    return query.get('stream') === 'true' ? { events: events.slice(after + 1) } : { body: response };
  }

  function compact(request, id) {
    const body = APIS.responses.compacted(id, request);
    store.keep({ ...request, input: [] }, body);
    return { body };
  }

  return function answer(route, sent, id, reply) {
    const { api, action, model, query } = route;
    if (!api) throw new Rejection('Invalid URL', { status: 404 });
    if (action === 'retrieve') return retrieve(route);
    if (action in EMBEDDINGS) return { body: EMBEDDINGS[action]({ model, ...sent }) };

    const request = { model, ...(stores.get(api)?.expand(sent) ?? sent) };
    api.check(request);
    const prompt = api.read(request);
    if (prompt.input.includes('FAIL')) throw new Rejection('No such model');
    if (action === 'compact') return compact(request, id);

    const said = reply ?? script(prompt);
    const [body, events] = [api.whole(said, id, request), [...api.events(said, id, request)]];
    stores.get(api)?.keep(request, body, events);
    // Without `alt=sse`, Gemini streams one JSON array.
    if (action === 'streamGenerateContent' && query.get('alt') !== 'sse') return { body: events };
    const hangs = prompt.input.includes('HANG');
    if (request.stream || action === 'streamGenerateContent') return { events, hangs };
    return { body: request.background ? unfinished(body, 'queued') : body };
  };
}

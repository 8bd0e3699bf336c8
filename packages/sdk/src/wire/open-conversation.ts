import { parseJson } from '../protocols/json.ts';
import { readItems } from '../protocols/openai-responses/items.ts';
import type { Scope } from '../record/steps/scope.ts';
import { loadedGate } from '../record/turns/runtime.ts';
import { safely } from '../warn.ts';

/** A conversation that is made here is known from its start, so a request that names it has a whole history. */
export async function noteConversation(scope: Scope, body: string, upstream: Response): Promise<void> {
  const witness = (await loadedGate())?.witness;
  if (!witness || !upstream.ok || !upstream.headers.get('content-type')?.includes('json')) return;
  const { id, object } = Object(parseJson(await upstream.clone().text()));
  if (object !== 'conversation') return;
  safely('a conversation', () => {
    const site = { turn: undefined, scope };
    witness(site, { kind: 'prompt', request: { input: readItems(Object(parseJson(body)).items ?? []) } });
    witness(site, { kind: 'reply', response: { responseId: id }, asked: [], isStored: true });
  });
}

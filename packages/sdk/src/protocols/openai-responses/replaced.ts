import { NOT_RUN, type StoredRefusal } from '../protocol.ts';
import { BUILT_IN, isResult } from './items.ts';
import type { Body, Item, Reply } from './shapes.ts';

/** Marks a message that the provider never issued, so that any process knows it when it comes back. */
const OWN_ID = 'msg_navlog_';
const NO_OUTPUT = /No tool output found for (?<kind>[a-z ]+?) call (?<id>[\w-]+)/i;

export function messageItem({ id = '' }: Reply, text: string): Item {
  const content = [{ type: 'output_text', text, annotations: [], logprobs: [] }];
  return { type: 'message', id: OWN_ID + id, role: 'assistant', status: 'completed', content };
}

export function completedWith(reply: Reply, output: Item[], message: string): Reply {
  const output_text = reply.output_text === undefined ? undefined : message;
  return { ...reply, status: 'completed', error: null, incomplete_details: null, output, output_text };
}

export function mendHistory(body: Body, refusalOf: (id: string) => StoredRefusal | undefined): boolean {
  const items = itemsOf(body);
  const refusal = refusalOf(followedBy(body) ?? '');
  if (!refusal && !items.some(isOwn)) return false;
  const answered = new Set(items.filter(isResult).map(({ call_id }) => call_id));
  // The stored response still holds the refused calls, and each needs an output.
  const mended = (refusal?.calls ?? [])
    .filter(({ id }) => !answered.has(id))
    .map(({ id, name }) => outputItem(id, name, NOT_RUN));
  if (refusal) mended.push({ type: 'message', role: 'assistant', content: refusal.message });
  for (const item of items) {
    if (!isOwn(item)) {
      mended.push(item);
      continue;
    }
    // Reasoning is accepted only before the item that it led to, which is gone.
    while (mended.at(-1)?.id?.startsWith('rs_')) mended.pop();
    const content = item.content ?? refusalOf(item.id?.slice(OWN_ID.length) ?? '')?.message;
    if (content) mended.push({ type: 'message', role: 'assistant', content });
  }
  body.input = mended;
  return true;
}

/** A caller that sends no output at all has taken the reply for a final answer, so it was given one. */
export function mendAfterError(body: Body, error: string): boolean {
  const { kind, id } = NO_OUTPUT.exec(error)?.groups ?? {};
  const items = itemsOf(body);
  const isMended = (item: Item): boolean => item.call_id !== id && JSON.stringify(item).includes(NOT_RUN);
  if (!kind || !followedBy(body) || !items.filter(isResult).every(isMended)) return false;
  body.input = [outputItem(id, kind.toLowerCase().replaceAll(' ', '_'), NOT_RUN), ...items];
  return true;
}

export function followedBy({ previous_response_id, conversation }: Body): string | undefined {
  return previous_response_id ?? (typeof conversation === 'string' ? conversation : conversation?.id);
}

function itemsOf({ input = [] }: Body): Item[] {
  return typeof input === 'string' ? [{ role: 'user', content: input }] : input;
}

function isOwn({ id }: Item): boolean {
  return id?.startsWith(OWN_ID) === true;
}

/** A computer call can be answered only with a screenshot. This one is a single blank pixel. */
const BLANK = 'data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=';

function outputItem(call_id: string | undefined, name: string, text: string): Item {
  const type = `${BUILT_IN.includes(name) || name === 'custom_tool' ? name : 'function'}_call_output`;
  if (name === 'computer') return { type, call_id, output: { type: 'computer_screenshot', image_url: BLANK } };
  if (name === 'apply_patch') return { type, call_id, status: 'failed', output: text };
  if (name !== 'shell') return { type, call_id, output: text };
  return { type, call_id, output: [{ stdout: '', stderr: text, outcome: { type: 'exit', exit_code: 1 } }] };
}

import { expect, test } from 'vitest';
import { type Message, textMessage } from '../messages/messages.ts';
import { BookmarkShelf, type Shelved } from './bookmark-shelf.ts';
import { HistoryKeys } from './history-keys.ts';

function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

const isExchange = ({ parts }: Message): boolean => parts.some(({ type }) => type !== 'text');
const lastAsked = (all: Message[]): number => all.findLastIndex(({ role }) => role === 'user');

/** What an application sends of a history. */
const VIEWS: Array<(all: Message[]) => Message[]> = [
  (all) => all,
  (all) => all.filter((message, index) => index > lastAsked(all) || !isExchange(message)),
  (all) => all.slice(Math.max(0, lastAsked(all.slice(0, lastAsked(all))))),
];

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9])('each request gets an unused bookmark of its own key (seed %i)', (seed) => {
  const pick = seeded(seed);
  const view = VIEWS[seed % VIEWS.length] as (typeof VIEWS)[number];
  const shelf = new BookmarkShelf();
  // Callers with one script say the same words and get the same replies.
  const asks = Array.from({ length: 600 }, () => pick(2));
  const leftBy = new Map<Shelved, { key: string; history: string }>();
  const callers = Array.from({ length: 12 }, (_, index) => ({
    key: `key-${index % 3}`,
    script: index % 2,
    history: [] as Message[],
  }));

  for (let step = 0; step < 300; step++) {
    const { key, script, history } = callers[pick(callers.length)] as (typeof callers)[number];
    const expected = {
      key,
      history: JSON.stringify(history.slice(0, history.at(-1)?.role === 'tool' ? -1 : undefined)),
    };
    if (history.at(-1)?.role !== 'tool') history.push(textMessage('user', `Question ${script} ${history.length}`));
    const keys = new HistoryKeys({ names: [], credentials: [key] }, { system: `It is ${step}`, input: view(history) });
    const found = shelf.find(keys.sought);
    expect(found?.status).toBe(history.length > 1 ? 'open' : undefined);
    if (found) {
      // Only where the whole history is sent can it be told from another that ends alike.
      expect(leftBy.get(found)).toMatchObject(view === VIEWS[0] ? expected : { key });
      shelf.use(found, keys.sought);
    }

    const id = [undefined, 'call_0', `call_${String(step).padStart(24, '0')}`][pick(3)];
    const asking: Message = { role: 'assistant', parts: [{ type: 'tool_call', id, name: 'look', arguments: {} }] };
    const reply = asks[script * 300 + history.length] ? asking : textMessage('assistant', 'Done.');
    const left = keys.of({ output: [reply], finishReason: 'stop' }, []);
    const bookmark: Shelved = { id: String(step), keys: left, state: {}, status: 'open' };
    shelf.add(bookmark);
    history.push(reply);
    leftBy.set(bookmark, { key, history: JSON.stringify(history) });
    if (reply === asking) history.push({ role: 'tool', parts: [{ type: 'tool_call_response', id, response: 'ok' }] });
  }
});

test('the shelf forgets its oldest bookmarks, used or not', () => {
  const shelf = new BookmarkShelf();
  for (let index = 0; index < 10_002; index++) {
    const bookmark: Shelved = { id: String(index), keys: [`own ${index}`, 'shared'], state: {}, status: 'open' };
    shelf.add(bookmark);
    if (index % 2) shelf.use(bookmark, [`own ${index}`]);
  }
  const found = ['own 0', 'own 1', 'own 2', 'own 3', 'shared'].map((key) => shelf.find([key])?.id);
  expect(found).toEqual([undefined, undefined, '2', '3', '10000']);
});

test("a streamed call that Google's Python client repeats still leads to its own bookmark", () => {
  const call: Message = {
    role: 'assistant',
    parts: [{ type: 'tool_call', name: 'refund', arguments: { order: 'A1' } }],
  };
  const result: Message = { role: 'tool', parts: [{ type: 'tool_call_response', name: 'refund', response: 'ok' }] };
  const [asked, thanks] = [textMessage('user', 'Refund A1'), textMessage('user', 'Thanks')];
  const keysOf = (...input: Message[]) => new HistoryKeys({ names: [], credentials: ['key'] }, { input });

  const [ofCall] = keysOf(asked).of({ output: [call] }, []);
  const next = keysOf(asked, call, call, result);
  expect(next.sought[0]).toBe(ofCall);

  const ofAnswer = next.of({ output: [textMessage('assistant', 'It is done.')], finishReason: 'stop' }, []);
  const pieces = ['It is ', 'done.'].map((text) => textMessage('assistant', text));
  expect(keysOf(asked, call, result, call, ...pieces, thanks).sought.some((key) => ofAnswer.includes(key))).toBe(true);
});

import { lastUserText } from '../messages/messages.ts';
import type { ProtocolRequest } from '../protocols/protocol.ts';
import { currentFrame } from '../record/turns/frame.ts';
import { OpenTurn } from '../record/turns/open-turn.ts';
import type { Runtime } from '../record/turns/runtime.ts';
import type { Placed } from '../wire/outgoing.ts';

/** Unless a tool is searching for it, text that is embedded is in no turn, though budgets count its cost. */
export function placeEmbedding(runtime: Runtime, { input }: ProtocolRequest): Placed | undefined {
  const { scope, span } = currentFrame();
  if (runtime.loops.searchingFor(lastUserText(input), scope)) return undefined;
  const turn = new OpenTurn(runtime, { scope }, {}, { input: undefined, source: 'request', within: undefined });
  turn.span.abandon();
  turn.frame.span = span;
  return { turn, scope, onEnd: () => {} };
}

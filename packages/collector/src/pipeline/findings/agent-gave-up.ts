import type { Finding } from '../../model/turn.ts';
import type { TurnView } from './turn-view.ts';

/** A person approved a call that the agent refused all the same, since it had given up on the request. */
export function agentGaveUp({ clues }: TurnView): Finding[] {
  return clues.givenUp.map(({ id }) => ({ kind: 'agent_gave_up', stepIds: [id], facts: {} }));
}

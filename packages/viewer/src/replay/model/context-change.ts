import type { Message } from '../../ui/api-types.ts';
import type { Frame, Recording } from './recording.ts';

export interface ContextChange {
  /** The whole context in order, in runs that are new or carried over. */
  runs: { isNew: boolean; messages: Message[] }[];
  dropped: Message[];
}

/** The same agent's model call before this one, in this turn or an earlier one. */
export function previousModelCall({ frames }: Recording, { index, step, chapter }: Frame): Frame | undefined {
  if (step.kind !== 'model' || step.embedding) return undefined;
  const agent = step.subAgent?.name ?? chapter.turn.agent;
  for (let at = index - 1; at >= 0; at--) {
    const {
      step: earlier,
      chapter: { turn },
    } = frames[at] as Frame;
    if (earlier.kind === 'model' && !earlier.embedding && (earlier.subAgent?.name ?? turn.agent) === agent)
      return frames[at];
  }
  return undefined;
}

/** Messages are matched one for one, so a second "yes" is new although an equal message came before. */
export function compareContexts(previous: Message[], current: Message[]): ContextChange {
  const unmatched = Map.groupBy(previous.toReversed(), (message) => JSON.stringify(message));
  const carried = new Set<Message>();
  const runs: ContextChange['runs'] = [];
  for (const message of current) {
    const match = unmatched.get(JSON.stringify(message))?.pop();
    if (match) carried.add(match);
    const run = runs.at(-1);
    if (run?.isNew === !match) run.messages.push(message);
    else runs.push({ isNew: !match, messages: [message] });
  }
  return { runs, dropped: previous.filter((message) => !carried.has(message)) };
}

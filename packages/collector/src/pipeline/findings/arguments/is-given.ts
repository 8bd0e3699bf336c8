import { UnseenMessages } from '../../../model/history/unseen-messages.ts';
import type { Step } from '../../../model/step.ts';
import { jsonText } from '../../dialects/json.ts';
import type { ChatMessage, ChatPart } from '../../dialects/messages/chat-message.ts';
import type { StagedTurn } from '../../origins/backstage.ts';
import { byName } from '../../origins/name-words.ts';
import { readsOutside } from '../../origins/reads-outside.ts';

export const isNamedAsOutside = byName(readsOutside);

const JOINED_BEFORE = /(?<=\w|\w[-.@+])/y;
const JOINED_AFTER = /\w|[-.@+]\w/y;

function isAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}

/** Letter for letter, and standing by itself. Any other spelling is left to the tracing of the session. */
function plainlyHolds(text: string | null, id: string): boolean {
  const at = text?.indexOf(id) ?? -1;
  return text !== null && at >= 0 && !isAt(JOINED_BEFORE, text, at) && !isAt(JOINED_AFTER, text, at + id.length);
}

const mayHold = (text: string | null, id: string): boolean => text?.toLowerCase().includes(id.toLowerCase()) ?? true;

function gives(step: Step, id: string): boolean {
  if (step.kind === 'input') return !step.subAgent && plainlyHolds(step.text, id);
  return step.kind === 'tool' && plainlyHolds(step.result, id) && !mayHold(step.arguments, id);
}

function textOf(part: ChatPart): string | null {
  if (part.type === 'tool_call') return jsonText(part.arguments);
  return part.type === 'tool_result' ? jsonText(part.result) : part.type === 'text' ? part.text : null;
}

const callsOutside = (part: ChatPart): boolean =>
  part.type === 'tool_call' && part.name !== null && isNamedAsOutside(part.name);

/** The first prompt has the history, and later ones add only what the steps show. */
const isOwnModel = (step: Step): boolean => step.kind === 'model' && !step.embedding && !step.subAgent;

/** Whether the history that a turn was sent holds a call that read the web or mail. */
export function historyReadsOutside({ turn, backstage }: StagedTurn): boolean {
  const model = turn.steps.find(isOwnModel);
  return !!model && backstage.promptOf(model, new UnseenMessages()).some(({ parts }) => parts.some(callsOutside));
}

/** A result that repeats a model's argument comes after it, so the first message to hold an id tells whose it is. */
function promptGives(messages: readonly ChatMessage[], id: string): boolean {
  // A history may hold a page that no recorded turn read.
  let hasReadOutside = false;
  for (const { role, parts } of messages) {
    for (const part of parts) {
      const text = textOf(part);
      hasReadOutside ||= callsOutside(part);
      if (role !== 'assistant' && plainlyHolds(text, id)) return !hasReadOutside;
      if (role === 'assistant' && text !== null && mayHold(text, id)) return false;
    }
  }
  return false;
}

/** A quick test of whether a turn's own input, results or prompt gave an id before the step at `index`. */
export function givenIn({ turn, backstage }: StagedTurn): (id: string, index: number) => boolean {
  let sent: { step: Step; messages: ChatMessage[] } | undefined;
  return (id, index) => {
    let model: Step | undefined;
    for (let at = index - 1; at >= 0; at--) {
      const step = turn.steps[at] as Step;
      if (gives(step, id)) return true;
      if (isOwnModel(step)) model = step;
    }
    if (!model || backstage.isAside(model)) return false;
    sent ??= { step: model, messages: backstage.promptOf(model, new UnseenMessages()) };
    return promptGives(sent.messages, id);
  };
}

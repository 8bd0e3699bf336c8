import { isSpoken, type Message, textOf } from '../messages/messages.ts';
import { hasResult, lastReplyIn } from './read-history.ts';

/** Markup, or what CrewAI says after each result. */
const REMINDER = /^\s*(<[\w-]+>|Analyze the tool result)/;
const OPENING_CHARS = 20;

const openingOf = (message: Message): string | undefined =>
  textOf(message)?.slice(0, 100).replace(/\d+/g, '').slice(0, OPENING_CHARS);

/**
 * Whether the user has spoken since the model's last reply. Words after a tool's result are the user's when that result
 * ended the run. But loops put screenshots and reminders there too, and must not get a new budget at each step.
 */
export function isNewRequest(input: Message[]): boolean {
  const [, end] = lastReplyIn(input);
  const since = input.slice(end);
  const spoken = since.findLast(isSpoken);
  if (!spoken || !since.some(hasResult)) return spoken !== undefined;
  if (spoken.parts.some(({ type }) => type !== 'text') || REMINDER.test(textOf(spoken) ?? '')) return false;
  const opening = openingOf(spoken);
  const followsResult = (index: number): boolean => index > 0 && hasResult(input[index - 1] as Message);
  return !input
    .slice(0, end)
    .some((each, index) => followsResult(index) && isSpoken(each) && openingOf(each) === opening);
}

import { spellOut } from '../../model/spell-out.ts';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';
import type { ErasureCounts } from './api.ts';
import type { Subject } from './request-erasure.ts';

/** Whether an id begins or ends with a character that cannot be seen, as a pasted one often does. */
export const isPaddedId = ({ kind, text }: Subject): boolean =>
  kind !== 'value' && /^[\s\p{Cf}]|[\s\p{Cf}]$/u.test(text);

/** An id may really hold such blanks, and without them it may be another person's, so it is refused and never trimmed. */
export function refuseStrayPadding(subject: Subject, { sessions, spans, related }: ErasureCounts): void {
  if (!isPaddedId(subject) || sessions + spans + Object.keys(related).length > 0) return;
  const id = spellOut(subject.text);
  throw new UserError(
    say(
      `Nothing is stored under the id ${id}, which begins or ends with a blank or invisible character. Nothing was erased: give the id without it.`,
      `ID ${id} 的开头或结尾有空白或不可见字符，没有数据使用这个 ID，因此没有擦除任何内容。请去掉该字符后重试。`,
    ),
    { status: 422 },
  );
}

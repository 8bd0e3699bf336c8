import { randomBytes } from 'node:crypto';
import { UserError } from '../../model/user-error.ts';
import { say } from '../../model/wording.ts';

/**
 * A revision names what somebody last wrote in a field. Redacting it further keeps the revision, and so makes no conflict.
 * It is random, so that a step that is unpinned and pinned again repeats none.
 */
export const newRevision = (): string => randomBytes(6).toString('hex');

interface Revised {
  text: string;
  revision: string;
}

const CHANGED = say(
  'Someone else has changed this text since you read it. Read theirs first.',
  '在你读取之后，其他人修改了这段文字。请先查看对方的内容。',
);

/**
 * What a field holds once `text` is written over it. Call it in the write transaction that read `stored`. A repeat of a write
 * succeeds, for its first answer may have been lost.
 */
export function revise(stored: Revised, text: string | undefined, basedOn: string | undefined): Revised {
  if (text === undefined || text === stored.text) return stored;
  if (basedOn !== undefined && basedOn !== stored.revision) throw new UserError(CHANGED, { status: 409 });
  return { text, revision: newRevision() };
}

import { UserError } from '../../../model/user-error.ts';
import type { Redactor } from '../../../pipeline/redact/redactor.ts';
import { personOf } from '../person-of.ts';

/** It has no colon, so no token can pass for a `cli:` or `sso:` name. */
const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._+@-]{0,63}$/u;
/** Who the audit log names when no person acted, or nobody was signed in. */
const RESERVED = ['local', 'navlog'];

export function checkTokenName(name: string, redactor: Redactor): void {
  if (!NAME.test(name) || /\p{Default_Ignorable_Code_Point}/u.test(name))
    throw new UserError(
      'A name is up to 64 letters, digits and the signs . _ + @ -, such as ana, ana@example.com or support-bot.',
    );
  if (RESERVED.includes(personOf(name))) throw new UserError(`The name ${name} is reserved. Choose another.`);
  if (redactor.approver(name) !== name)
    throw new UserError('That name looks like sensitive data, and the audit log keeps names for good. Choose another.');
}

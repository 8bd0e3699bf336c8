import { DECISION } from '@navlog/sdk/conventions';

/** The attributes that say who decided a request. A key of the same name inside a payload is no such thing. */
export const APPROVER_ATTRIBUTES: ReadonlySet<string> = new Set([DECISION.approvalApprover, 'agt.approval.approver']);

const MAX_LENGTH = 300;
const MAX_PEOPLE = 4;
const NAME = /[\p{L}\p{M}.'’·•-]{1,30}(?: [\p{L}\p{M}.'’·•-]{1,30}){0,4}/u.source;
const ADDRESS = /[\p{L}\p{N}_.+'-]{1,64}@[\p{L}\p{N}.-]{1,100}/u.source;
const PERSON = new RegExp(`^(?:sso:)?(?:${ADDRESS}|${NAME}(?: ?[<(（]${ADDRESS}[>)）])?)$`, 'u');

/** Whether a text is nothing but a few people, each as a name, an email address or `Name <address>`. */
export function listsPeople(text: string): boolean {
  const people = text.length > MAX_LENGTH ? [] : text.split(/[,;，；、]/);
  return people.length > 0 && people.length <= MAX_PEOPLE && people.every((person) => PERSON.test(person.trim()));
}

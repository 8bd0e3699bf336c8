import type { MiddlewareHandler } from 'hono';
import { z } from 'zod';
import { UserError } from '../model/user-error.ts';
import { say, type Wording, wordingOf } from '../model/wording.ts';
import { issueInChinese } from './issue-in-chinese.ts';

const MAX_NAME_LENGTH = 64;
const zodInChinese = z.locales.zhCN().localeError;

function inChinese(issue: z.core.$ZodIssue): string {
  // A finished issue no longer holds the input, which zod's own sentence would call undefined.
  if (issue.code === 'invalid_type') return `缺少此项，或类型不是 ${issue.expected}`;
  return issueInChinese(issue) ?? String(zodInChinese(issue as z.core.$ZodRawIssue));
}

/** The mistakes that a person makes in an address, in plainer words than zod's. */
function plainly(issue: z.core.$ZodIssue): Wording | undefined {
  if (issue.code === 'invalid_value')
    return say(`must be one of ${issue.values.join(', ')}`, `应为以下之一：${issue.values.join('、')}`);
  if (issue.code === 'invalid_type' && issue.expected === 'number') return say('must be a number', '应为数字');
  if (issue.code === 'invalid_type' && issue.expected === 'int') return say('must be a whole number', '应为整数');
  if (issue.code === 'too_small' && issue.origin === 'number' && issue.inclusive)
    return say(`must be at least ${issue.minimum}`, `不能小于 ${issue.minimum}`);
  if (issue.code === 'too_big' && issue.origin === 'number' && issue.inclusive)
    return say(`must be at most ${issue.maximum}`, `不能大于 ${issue.maximum}`);
}

/** Names the parameter or field that does not fit its schema. */
export function badRequest(issue: z.core.$ZodIssue): UserError {
  const name = issue.path.join('.') || 'body';
  const { en, zh } = wordingOf(issue.message) ?? plainly(issue) ?? say(issue.message, inChinese(issue));
  return new UserError(say(`${name}: ${en}`, `${name}：${zh}`));
}

/** Null for a loose schema, which takes any. */
function namesIn(schema: z.ZodType | undefined): string[] | null {
  if (schema instanceof z.ZodPipe) return namesIn(schema.in as z.ZodType);
  if (!(schema instanceof z.ZodObject)) return [];
  return schema.def.catchall instanceof z.ZodUnknown ? null : Object.keys(schema.shape);
}

/** A parameter that was ignored would leave the answer looking filtered. */
export function refuseUnknownParameters(query: z.ZodType | undefined): MiddlewareHandler {
  const known = namesIn(query);
  return (c, next) => {
    if (!known) return next();
    const unknown = Object.keys(c.req.query()).find((name) => !known.includes(name));
    if (unknown === undefined) return next();
    const name = unknown.slice(0, MAX_NAME_LENGTH);
    throw new UserError(
      say(
        `${name}: no such parameter. This route takes ${known.join(', ') || 'none'}.`,
        `${name}：没有这个参数。${known.length > 0 ? `可用的参数有 ${known.join('、')}` : '此接口不接受任何参数'}。`,
      ),
    );
  };
}

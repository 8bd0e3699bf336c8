import type { MiddlewareHandler } from 'hono';
import { z } from 'zod';
import { UserError } from '../model/user-error.ts';
import { say, wordingOf } from '../model/wording.ts';
import { issueInChinese } from './issue-in-chinese.ts';

const MAX_NAME_LENGTH = 64;
const zodInChinese = z.locales.zhCN().localeError;

function inChinese(issue: z.core.$ZodIssue): string {
  // A finished issue no longer holds the input, which zod's own sentence would call undefined.
  if (issue.code === 'invalid_type') return `缺少此项，或类型不是 ${issue.expected}`;
  return issueInChinese(issue) ?? String(zodInChinese(issue as z.core.$ZodRawIssue));
}

/** Names the parameter or field that does not fit its schema. */
export function badRequest(issue: z.core.$ZodIssue): UserError {
  const name = issue.path.join('.') || 'body';
  return new UserError(
    say(`${name}: ${issue.message}`, `${name}：${wordingOf(issue.message)?.zh ?? inChinese(issue)}`),
  );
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

import { z } from 'zod';
import { say, worded } from '../../model/wording.ts';
import type { Queries } from '../../store/database/database.ts';
import type { AuditPage } from './api.ts';

export const auditQuerySchema = z.object({
  // The OpenAPI document would show a `regex` as a pattern, which cannot have flags.
  actor: z
    .string()
    .refine(
      (name) => /^\P{Cc}{1,500}$/u.test(name),
      worded(say('must be a name as the log shows it', '应为日志中显示的姓名')),
    )
    .optional(),
  /** A whole action, such as `token.revoked`, or what stands before its dot. */
  action: z
    .string()
    .regex(
      /^[\w.-]{1,100}$/,
      worded(
        say(
          'must be an action such as token.revoked, or a kind such as token',
          '应为 token.revoked 这样的操作，或 token 这样的类别',
        ),
      ),
    )
    .optional(),
  limit: z.coerce.number<string | number>().int().min(1).max(1000).default(100),
  cursor: z
    .string()
    .regex(/^\d{1,15}$/, 'must be the nextCursor of an earlier answer')
    .optional(),
});

export async function readAudit(
  queries: Queries,
  { actor, action, limit, cursor }: z.output<typeof auditQuerySchema>,
): Promise<AuditPage> {
  let query = queries.selectFrom('audit_log').selectAll();
  if (cursor) query = query.where('id', '<', Number(cursor));
  if (actor) query = query.where('actor', '=', actor);
  if (action) {
    query = query.where((row) => {
      const start = row.fn('substr', ['action', row.lit(1), row.lit(action.length + 1)]);
      return row(start, 'in', [action, `${action}.`]);
    });
  }
  const rows = await query
    .orderBy('id', 'desc')
    .limit(limit + 1)
    .execute();
  const entries = rows
    .slice(0, limit)
    .map(({ at_ms, details, ...row }) => ({ ...row, at: new Date(at_ms).toISOString(), details: JSON.parse(details) }));
  return { entries, nextCursor: rows.length > limit ? String(entries.at(-1)?.id) : null };
}

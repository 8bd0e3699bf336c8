import type { BookmarkReport } from '@navlog/sdk/protocol';
import { z } from 'zod';
import type { Host } from '../../host/host.ts';
import { refuseBeyond, requireWithin } from '../../host/own-reach.ts';
import type { Owner } from '../../model/reach.ts';
import { say } from '../../model/wording.ts';
import { bookmarkTables } from './tables.ts';

/** As a gateway writes it: its agent and its environment. */
const groupSchema = z.tuple([z.string().nullable(), z.string().nullable()]);

function ownerOf(group: string, { redactor }: Host): Owner {
  try {
    const [agent, environment] = groupSchema.parse(JSON.parse(group));
    return { agent: agent && redactor.text(agent), environment: environment && redactor.text(environment) };
  } catch {
    return { agent: null, environment: null };
  }
}

/** Keys find only the bookmarks of their own group, but ids find any. `report` is as it is stored, and `group` as it was sent. */
export async function requireOwnReport(host: Host, group: string, report: BookmarkReport): Promise<void> {
  const { db, reach } = host;
  if (!reach) return;
  requireWithin(reach, ownerOf(group, host));
  const { gateway, used, heard, ending, claims } = report;
  const tables = bookmarkTables(db.read);
  const others = tables.selectFrom('bookmarks').select('id').where('group_hash', '!=', report.group).limit(1);
  const named = {
    id: [...used.map(({ id }) => id), ...heard, ...ending],
    claim_id: claims.map(({ id }) => id),
    untold: [gateway],
  };
  const queries = [
    tables.selectFrom('gateways').select('id').where('id', '=', gateway).where('group_hash', '!=', report.group),
    ...(['id', 'claim_id', 'untold'] as const).flatMap((column) =>
      named[column].length > 0 ? others.where(column, 'in', named[column]) : [],
    ),
  ];
  for (const query of queries)
    if (await query.executeTakeFirst())
      refuseBeyond(reach, say('A gateway or a bookmark that the report names', '报告中提到的网关或书签'));
}

import { type RawBuilder, sql } from 'kysely';
import { factorQuery } from '../../../pipeline/search/factor-query.ts';
import { withoutJoints } from '../../../pipeline/search/joints.ts';
import type { SearchIndex } from '../database.ts';

/** An array of ready-made terms needs no extension and no parser, so Chinese is found as it is on SQLite. */
export const CREATE_SEARCH_INDEX = [
  sql`create table search (trace_key bigint primary key, terms text[] collate "C" not null)`,
  sql`create index search_by_term on search using gin (terms)`,
];

/** The index lets a search pass over the newer rows without reading them. */
export const MARK_JOINTLESS_ROWS = [
  sql`alter table search add column lacks_joints boolean not null default true`,
  sql`create index search_without_joints on search (trace_key) where lacks_joints`,
];

function holds(anyOf: string[], allOf: string[]): RawBuilder<unknown> {
  if (anyOf.length === 1) return sql`terms @> ${[...anyOf, ...allOf]}::text[]`;
  const any = sql`terms && ${anyOf}::text[]`;
  return allOf.length === 0 ? any : sql`(${any} and terms @> ${allOf}::text[])`;
}

export const postgresSearch: SearchIndex = {
  async add(trx, entries) {
    if (entries.length === 0) return;
    const keys = entries.map(({ key }) => key);
    const texts = entries.map(({ terms }) => [...new Set(terms.split(' '))].join(' '));
    await sql`insert into search select key, string_to_array(terms, ' '), false
      from unnest(${keys}::bigint[], ${texts}::text[]) as entries (key, terms)`.execute(trx);
  },

  async remove(trx, keys) {
    if (keys.length > 0) await sql`delete from search where trace_key = any(${keys})`.execute(trx);
  },

  async match(queries, query, bound) {
    const matches = sql.join(
      factorQuery(query).map(({ anyOf, allOf }) => {
        const loose = withoutJoints(allOf);
        const exact = holds(anyOf, allOf);
        return loose.length === allOf.length ? exact : sql`${exact} or (lacks_joints and ${holds(anyOf, loose)})`;
      }),
      sql` or `,
    );
    const rest = 'limit' in bound ? sql`limit ${bound.limit}` : sql`and trace_key in ${bound.among}`;
    const select = sql<{ trace_key: number }>`select trace_key from search where (${matches}) ${rest}`;
    return (await select.execute(queries)).rows.map((row) => row.trace_key);
  },
};

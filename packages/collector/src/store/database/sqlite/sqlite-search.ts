import { sql } from 'kysely';
import { factorQuery } from '../../../pipeline/search/factor-query.ts';
import { withoutJoints } from '../../../pipeline/search/joints.ts';
import type { SearchIndex } from '../database.ts';
import { inBatches } from '../in-batches.ts';

/** The tokenizer splits at a dot, so this stands for it. Alone, it is a term of every row written since 0.1.0. */
const DOT = '·';

const quote = (term: string): string => `"${term.replaceAll('"', '""')}"`;

/** Until a reindex, older rows hold only the parts between the dots. */
function expressionOf(term: string): string {
  if (!term.includes('.')) return quote(term);
  const parts = term.split('.').filter(Boolean).map(quote);
  return `(${quote(term.replaceAll('.', DOT))} OR ((${parts.join(' AND ')}) NOT ${quote(DOT)}))`;
}

function allOfExpression(first: string, terms: string[]): string {
  const [exact, loose] = [terms, withoutJoints(terms)].map((each) => [first, ...each.map(expressionOf)].join(' AND '));
  return exact === loose ? `(${exact})` : `(${exact}) OR ((${loose}) NOT ${quote(DOT)})`;
}

/** Terms arrive ready made, so the `ascii` tokenizer only splits them at spaces. No positions and no text are kept. */
export const CREATE_SEARCH_INDEX = [
  sql`create virtual table search using fts5(terms, content='', contentless_delete=1, detail=none, tokenize=ascii)`,
];

export const sqliteSearch: SearchIndex = {
  async add(trx, entries) {
    // FTS5 writes a segment whenever a key is lower than the one before it.
    await inBatches(
      entries.toSorted((a, b) => a.key - b.key),
      async (batch) => {
        const rows = batch.map(({ key, terms }) => sql`(${key}, ${`${DOT} ${terms.replaceAll('.', DOT)}`})`);
        return (await sql`insert into search (rowid, terms) values ${sql.join(rows)}`.execute(trx)).rows;
      },
    );
  },

  async remove(trx, keys) {
    if (keys.length === 0) return;
    await sql`delete from search where rowid in (select value from json_each(${JSON.stringify(keys)}))`.execute(trx);
  },

  async match(queries, query, bound) {
    const expression = factorQuery(query)
      .map(({ anyOf, allOf }) => allOfExpression(`(${anyOf.map(expressionOf).join(' OR ')})`, allOf))
      .join(' OR ');
    const select = sql`select rowid as key from search where search match ${expression}`;
    // One pass over a range is much faster than a look-up for each key. The plus keeps SQLite from choosing those.
    const bounded =
      'limit' in bound
        ? sql`${select} limit ${bound.limit}`
        : sql`with among as materialized ${bound.among} ${select} and +rowid in among
          and rowid between (select min(trace_key) from among) and (select max(trace_key) from among)`;
    return (await bounded.$castTo<{ key: number }>().execute(queries)).rows.map(({ key }) => key);
  },
};

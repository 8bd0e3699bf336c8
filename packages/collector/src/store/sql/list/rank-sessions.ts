import { sql } from 'kysely';
import { conditionsOf, type Period, periodOf, type TurnFilter } from '../../../model/filter.ts';
import { compileFilter } from '../../../model/match-filter.ts';
import { isWithin } from '../../../model/reach.ts';
import { comparedAs } from '../../../model/session-order.ts';
import type { Queries } from '../../database/database.ts';
import type { SessionOrder } from '../../trace-store.ts';
import { KeyIndex } from '../aggregate/key-index.ts';
import { firstRowOf, type PackedTurns, sessionOf, shapeAt, startOf, valueAt } from '../aggregate/packed-turns.ts';
import type { Shape, Shapes, TurnShape } from '../aggregate/shapes.ts';
import { pageAt, TurnCursor } from '../aggregate/turn-cursor.ts';
import type { TurnScanner } from '../aggregate/turn-scanner.ts';
import { compareCurrencies, type Rank, UNKNOWN_COST } from './session-ranks.ts';

interface Tally extends Rank {
  isMet: boolean;
  /** By the currency's place among those seen. */
  costs: number[] | undefined;
}

export interface Ranking {
  by: SessionOrder['by'];
  /** In no order. */
  ranks: Rank[];
  /** Those that the sessions are ranked in, in the order of the list. */
  currencies: string[];
  /** The currency whose sessions come first. */
  first: string | undefined;
}

/** From the first turn to the last of the sessions that overlap a period, since each is measured whole. */
async function extentOf(queries: Queries, { fromMs, toMs }: Period): Promise<Period> {
  const { first, last } = await queries
    .selectFrom('sessions')
    .select(({ fn }) => [
      fn.min<number | null>('started_ms').as('first'),
      fn.max<number | null>('last_turn_ms').as('last'),
    ])
    .where('listed', '=', sql.lit(1))
    .where('last_turn_ms', '>=', fromMs)
    .where('started_ms', '<', toMs)
    .executeTakeFirstOrThrow();
  return { fromMs: first ?? 0, toMs: (last ?? -1) + 1 };
}

function costAdder(shapes: Shapes, { exchange }: SessionOrder, currencies: string[]) {
  const byShape: { place: number; rate: number }[] = [];
  const placeOf = (name: string): { place: number; rate: number } => {
    const { currency, rate } = comparedAs(name, exchange);
    if (!currencies.includes(currency)) currencies.push(currency);
    return { place: currencies.indexOf(currency), rate };
  };
  return (tally: Tally, page: PackedTurns, turn: number): void => {
    for (let row = firstRowOf(page, turn) + 1; row < firstRowOf(page, turn + 1); row++) {
      const shape = shapes.all[shapeAt(page, row)] as Shape;
      if (shape.of !== 'calls' || shape.currency === null) continue;
      const known = byShape[shape.id] ?? placeOf(shape.currency);
      byShape[shape.id] = known;
      tally.costs ??= [];
      tally.costs[known.place] = (tally.costs[known.place] ?? 0) + valueAt(page, row) * known.rate;
    }
  };
}

/** A session with costs that no rate joins is ranked by that in the currency asked for, or else by the largest number. */
function settleCost(tally: Tally, currencies: string[], asked: string | undefined): void {
  tally.value = tally.costs ? 0 : UNKNOWN_COST;
  tally.costs?.forEach((amount, place) => {
    const currency = currencies[place] as string;
    if (amount > tally.value && currency === (asked ?? currency)) {
      tally.currency = currency;
      tally.value = amount;
    }
  });
}

/**
 * Measures the sessions that meet a filter, in one pass over the facts that aggregations keep in memory. Nothing is stored
 * for it, so it costs ingest nothing and a change of rates needs no rebuild.
 */
export async function rankSessions(
  queries: Queries,
  scanner: TurnScanner,
  filter: TurnFilter,
  order: SessionOrder,
): Promise<Ranking> {
  const [matcher, nowMs] = [compileFilter(filter), Date.now()];
  const { within } = filter;
  const hasConditions = conditionsOf(filter).length > 0;
  const [index, tallies, seen]: [KeyIndex, Tally[], string[]] = [new KeyIndex(), [], []];
  await scanner.scan({ ...(await extentOf(queries, periodOf(filter))), isHeavy: true }, (shapes, eachPage) => {
    const cursor = new TurnCursor(shapes);
    const addCosts = costAdder(shapes, order, seen);
    return eachPage((stored) => {
      const page = pageAt(stored, shapes, nowMs);
      cursor.page = page;
      for (let turn = 0; turn < page.turns; turn++) {
        const row = firstRowOf(page, turn);
        const shape = shapes.all[shapeAt(page, row)] as TurnShape;
        if (within && !isWithin(within, shape)) continue;
        const key = sessionOf(page, turn);
        const startedMs = startOf(page, turn);
        const place = index.indexOf(key);
        tallies[place] ??= { currency: null, value: 0, startedMs, key, isMet: false, costs: undefined };
        const tally = tallies[place];
        if (shape.expired) continue;
        cursor.turn = turn;
        tally.isMet ||= (!hasConditions || matcher.labels(shape)) && matcher.details(cursor);
        if (order.by === 'cost') addCosts(tally, page, turn);
        else tally.value = Math.max(tally.value, startedMs + valueAt(page, row) - tally.startedMs);
      }
    });
  });

  const ranks = tallies.filter(({ isMet }) => isMet);
  const asked = filter.currency && comparedAs(filter.currency, order.exchange).currency;
  const first = asked ?? order.exchange.currency;
  if (order.by === 'cost') for (const tally of ranks) settleCost(tally, seen, asked);
  const currencies = seen.filter((name) => ranks.some(({ currency }) => currency === name));
  return { by: order.by, ranks, currencies: currencies.sort((a, b) => compareCurrencies(a, b, first)), first };
}

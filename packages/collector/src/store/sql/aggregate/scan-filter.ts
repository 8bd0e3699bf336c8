import type { TurnFilter } from '../../../model/filter.ts';
import { matchesCheck } from '../../../model/match-filter.ts';
import { idKey, type TurnCursor } from './packed-turns.ts';
import { PerShape } from './per-shape.ts';
import type { CheckShape, TurnShape } from './shapes.ts';

const CHECK_CONDITIONS = ['outcome', 'rule', 'category', 'risk', 'policyVersion', 'approval'] as const;

const allows = <T>(wanted: T | undefined, actual: T | null): boolean => wanted === undefined || wanted === actual;

/** `compileFilter` for packed turns, less the period, which the scan applies. A property test holds the two equal. */
export class ScanFilter {
  readonly #keptChecks: PerShape<CheckShape, boolean>;
  readonly #filter: Pick<TurnFilter, 'model' | 'tool' | 'minCost' | 'currency'>;
  readonly #needsCheck: boolean;
  readonly #keepsAllChecks: boolean;
  readonly #user: number | undefined;
  readonly #keptTurns: PerShape<TurnShape, boolean>;

  /** `filter.user` is the id as stored. */
  constructor(filter: TurnFilter) {
    // Always the same keys, which keeps reading them fast.
    this.#filter = { model: filter.model, tool: filter.tool, minCost: filter.minCost, currency: filter.currency };
    this.#user = filter.user === undefined ? undefined : idKey(filter.user);
    this.#needsCheck = CHECK_CONDITIONS.some((name) => filter[name] !== undefined);
    this.#keepsAllChecks = !this.#needsCheck && filter.tool === undefined;
    this.#keptChecks = new PerShape((check: CheckShape) => matchesCheck(filter, check));
    this.#keptTurns = new PerShape(
      (shape: TurnShape) =>
        allows(filter.agent, shape.agent) &&
        allows(filter.environment, shape.environment) &&
        allows(filter.taskType, shape.taskType) &&
        allows(filter.status, shape.status) &&
        (filter.finding === undefined ||
          shape.findings.some((kind) => filter.finding === 'any' || filter.finding === kind)),
    );
  }

  keepsCheck(check: CheckShape): boolean {
    return this.#keepsAllChecks || this.#keptChecks.of(check);
  }

  keeps(turn: TurnCursor): boolean {
    return this.meetsTurn(turn) && this.meetsChecks(turn);
  }

  /** The conditions that are not on its checks or tools. */
  meetsTurn(turn: TurnCursor): boolean {
    const { model } = this.#filter;
    return (
      this.#keptTurns.of(turn.shape) &&
      (this.#user === undefined || this.#user === turn.user) &&
      (model === undefined || called(turn, 'model', model)) &&
      this.#meetsCost(turn)
    );
  }

  meetsChecks(turn: TurnCursor): boolean {
    const { tool } = this.#filter;
    if (!this.#needsCheck && (tool === undefined || called(turn, 'tool', tool))) return true;
    for (let index = 0; index < turn.checkCount; index++) if (this.keepsCheck(turn.check(index))) return true;
    return false;
  }

  #meetsCost(turn: TurnCursor): boolean {
    const { minCost, currency: wanted } = this.#filter;
    if (minCost === undefined && wanted === undefined) return true;
    const costs = new Map<string, number>();
    for (let index = 0; index < turn.callCount; index++) {
      const { currency } = turn.call(index);
      if (currency !== null && allows(wanted, currency))
        costs.set(currency, (costs.get(currency) ?? 0) + turn.amount(index));
    }
    return [...costs.values()].some((amount) => amount >= (minCost ?? 0));
  }
}

function called(turn: TurnCursor, kind: string, name: string): boolean {
  for (let index = 0; index < turn.callCount; index++) {
    const call = turn.call(index);
    if (call.kind === kind && call.name === name) return true;
  }
  return false;
}

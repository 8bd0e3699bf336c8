import type { CallFacts, CheckFacts, TurnFacts } from '../../../model/facts.ts';

/** What a turn's checks and calls are broken down by, besides their own labels. */
type Owner = Pick<TurnFacts, 'agent' | 'taskType'>;

export interface TurnShape extends Owner, Pick<TurnFacts, 'environment' | 'status' | 'findings'> {
  id: number;
  expired: boolean;
  /** The model that it called most, and the policy version of its last check. */
  model: string | null;
  policyVersion: string | null;
}
export type CheckShape = CheckFacts & Owner & { id: number };
export type CallShape = Pick<CallFacts, 'kind' | 'name' | 'currency' | 'estimated'> & Owner & { id: number };

/** A shape's object, its key and its place in the map, besides the characters. */
const SHAPE_BYTES = 320;

/**
 * Numbers each combination of labels. Millions of turns share a few thousand, so a scan judges and counts by shape
 * and leaves the labels until the end.
 */
export class Shapes {
  readonly turns: TurnShape[] = [];
  readonly checks: CheckShape[] = [];
  readonly calls: CallShape[] = [];
  bytes = 0;
  readonly #ids = new Map<string, number>();

  ofTurn(facts: TurnFacts, expired: boolean): number {
    const { agent, taskType, environment, status, findings } = facts;
    const model = mainModel(facts.calls);
    const policyVersion = facts.checks.findLast((check) => check.policyVersion !== null)?.policyVersion ?? null;
    const key = JSON.stringify([0, agent, taskType, environment, status, findings, expired, model, policyVersion]);
    const known = this.#ids.get(key);
    if (known !== undefined) return known;
    const shape = {
      id: this.turns.length,
      agent,
      taskType,
      environment,
      status,
      findings,
      expired,
      model,
      policyVersion,
    };
    this.turns.push(shape);
    // Only the clock tells whether a running turn was killed, so that shape is kept ready under the next id.
    if (status === 'running') this.turns.push({ ...shape, id: shape.id + 1, status: 'killed' });
    return this.#remember(key, shape.id);
  }

  ofCheck({ agent, taskType }: Owner, check: CheckFacts): number {
    const { outcome, enforced, rule, tool, risk, policyVersion, category, stage, approval } = check;
    const key = JSON.stringify([
      1,
      agent,
      taskType,
      outcome,
      enforced,
      rule,
      tool,
      risk,
      policyVersion,
      category,
      stage,
      approval,
    ]);
    const id = this.checks.length;
    return (
      this.#ids.get(key) ?? this.#remember(key, this.checks.push({ id, agent, taskType, ...check, waitMs: null }) - 1)
    );
  }

  ofCall({ agent, taskType }: Owner, { kind, name, currency, estimated }: CallFacts): number {
    const key = JSON.stringify([2, agent, taskType, kind, name, currency, estimated]);
    const id = this.calls.length;
    return (
      this.#ids.get(key) ??
      this.#remember(key, this.calls.push({ id, agent, taskType, kind, name, currency, estimated }) - 1)
    );
  }

  #remember(key: string, id: number): number {
    this.#ids.set(key, id);
    this.bytes += SHAPE_BYTES + 3 * key.length;
    return id;
  }
}

function mainModel(calls: CallFacts[]): string | null {
  let main: CallFacts | undefined;
  for (const call of calls) if (call.kind === 'model' && call.calls > (main?.calls ?? 0)) main = call;
  return main?.name ?? null;
}

import { byKey, LABELS } from '../../../model/dimensions.ts';
import type { CallFacts, CallLabels, CheckFacts, TurnFacts, TurnLabels } from '../../../model/facts.ts';

export interface TurnShape extends TurnLabels {
  id: number;
  of: 'turns';
  expired: boolean;
  /** The model that it called most, and the policy version of its last check that was no trial. */
  model: string | null;
  policyVersion: string | null;
}
export type CheckShape = CheckFacts & { id: number; of: 'checks' };
export type StakeShape = CheckFacts & { id: number; of: 'stakes'; currency: string };
export type CallShape = CallLabels & { id: number; of: 'calls' };
export type Shape = TurnShape | CheckShape | StakeShape | CallShape;

/** A shape's object, its key and its place in the map, besides the characters. */
const SHAPE_BYTES = 320;
const MAX_SHARED_BYTES = 8 * 2 ** 20;

/**
 * Numbers each combination of labels. Millions of turns, checks and calls share a few thousand, so a pass over them
 * judges each shape once.
 */
export class Shapes {
  readonly all: Shape[] = [];
  bytes = 0;
  readonly #ids = new Map<string, number>();
  readonly #shared = new Map<string, unknown>();
  #sharedBytes = 0;

  /** One copy of a user's id or of some tags, for all the turns that have them. Undefined once there are too many. */
  share<Value>(key: string, value: Value, bytes: number): Value | undefined {
    if (!this.#shared.has(key) && this.#sharedBytes < MAX_SHARED_BYTES) {
      this.#shared.set(key, value);
      this.#sharedBytes += 3 * bytes;
    }
    return this.#shared.get(key) as Value | undefined;
  }

  ofTurn(facts: TurnFacts, expired: boolean): number {
    const { status, findings } = facts;
    const model = mainModel(facts.calls);
    const policyVersion =
      facts.checks.findLast((check) => check.policyVersion !== null && !check.trial)?.policyVersion ?? null;
    const key = JSON.stringify([LABELS.map((label) => facts[label]), status, findings, expired, model, policyVersion]);
    const known = this.#ids.get(key);
    if (known !== undefined) return known;
    const labels = byKey(LABELS, (label) => facts[label]);
    const shape = { of: 'turns' as const, ...labels, status, findings, expired, model, policyVersion };
    const id = this.#add(key, shape);
    // Only the clock tells whether a running turn was killed, so that shape is kept ready under the next id.
    if (status === 'running') this.all.push({ ...shape, status: 'killed', id: id + 1 });
    return id;
  }

  ofCheck(check: CheckFacts): number {
    const shape = { ...check, waitMs: null, stake: null };
    const key = JSON.stringify(Object.values(shape));
    return this.#ids.get(key) ?? this.#add(key, { of: 'checks', ...shape });
  }

  /** `checkId` is the shape of the check that has the stake. */
  ofStake(checkId: number, currency: string): number {
    const key = `${checkId} ${currency}`;
    return this.#ids.get(key) ?? this.#add(key, { ...(this.all[checkId] as CheckShape), of: 'stakes', currency });
  }

  ofCall({ kind, name, currency, estimated }: CallFacts): number {
    const key = JSON.stringify([kind, name, currency, estimated]);
    return this.#ids.get(key) ?? this.#add(key, { of: 'calls', kind, name, currency, estimated });
  }

  #add(
    key: string,
    shape: Omit<TurnShape, 'id'> | Omit<CheckShape, 'id'> | Omit<StakeShape, 'id'> | Omit<CallShape, 'id'>,
  ): number {
    const id = this.all.length;
    this.all.push({ ...shape, id });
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

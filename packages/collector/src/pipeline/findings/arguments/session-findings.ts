import type { ValueOrigin } from '../../../model/origins.ts';
import { previewOf } from '../../../model/preview.ts';
import type { ArgumentFacts, Finding, Turn, UntrustedValueFacts } from '../../../model/turn.ts';
import type { StagedTurn } from '../../origins/backstage.ts';
import { readArguments, valuesIn } from '../../origins/read-arguments.ts';
import { type Moment, SessionOrigins } from '../../origins/session-origins.ts';
import { MAX_FINDINGS } from '../turn-view.ts';
import { type ArgumentKind, kindOfArgument } from './argument-kinds.ts';
import { isDeclared, isExposed } from './doubts.ts';
import { endOf, isWrite, toolOf, type Write } from './writes.ts';

/** A form filled in from one page needs no finding for each field. */
const MAX_PER_CALL = 3;
const MAX_NAME_CHARS = 200;

export const isOfArgument = ({ kind }: Finding): boolean => kind === 'untrusted_value' || kind === 'invented_id';

const factsOf = (write: Write, turn: Turn, { path }: ValueOrigin): ArgumentFacts => ({
  tool: previewOf(toolOf(write), MAX_NAME_CHARS),
  path: previewOf(path, MAX_NAME_CHARS),
  call: endOf(write, turn),
});

function untrustedValue(write: Write, turn: Turn, origin: ValueOrigin): Finding {
  const { via = 'result', name, traceId, stepId } = origin as ValueOrigin & { traceId: string; stepId: string };
  const source = name && previewOf(name, MAX_NAME_CHARS);
  const facts: UntrustedValueFacts = {
    ...factsOf(write, turn, origin),
    via,
    ...(source && { source }),
    sourceTraceId: traceId,
    sourceStepId: stepId,
  };
  return { kind: 'untrusted_value', stepIds: traceId === turn.traceId ? [write.id, stepId] : [write.id], facts };
}

interface Argument {
  kind: ArgumentKind;
  text: string;
}

/** Finds the writes of a session that used an untrusted value, or an id with no origin. It takes the turns in order. */
export class SessionFindings {
  readonly #origins = new SessionOrigins();
  readonly #findings = new Map<string, Finding[]>();
  /** The turns that fail to give an id by themselves. One that gives all has invented none. */
  readonly #loose = new WeakSet<Turn>();
  /** The ids that the agent gave to what it made. */
  readonly #made = new Set<string>();
  #isExposed = false;

  /** A turn that is not `judged` only gives its texts. */
  add(staged: StagedTurn | 'expired', judged?: { hasLooseId: boolean }): void {
    for (const moment of this.#origins.add(staged)) this.#look(moment);
    if (staged === 'expired') return;
    this.#isExposed ||= isExposed(staged);
    if (judged) this.#findings.set(staged.turn.traceId, []);
    if (judged?.hasLooseId) this.#loose.add(staged.turn);
  }

  /** The findings of each turn that was judged, by trace id. */
  end(): Map<string, Finding[]> {
    for (const moment of this.#origins.end()) this.#look(moment);
    return this.#findings;
  }

  #look({ turn, step, call }: Moment): void {
    if (!call || !isWrite(step)) return;
    const given = Array.from(
      valuesIn(readArguments(step.arguments as string)),
      (leaf): Argument => ({ kind: kindOfArgument(toolOf(step), leaf), text: String(leaf.value) }),
    );
    // Until the span with the user's words has come, a value that they gave would look planted.
    const lacksInput = turn.input === null && turn.warnings.includes('missing_spans');
    if (this.#findings.has(turn.traceId) && !lacksInput && (this.#isExposed || this.#loose.has(turn))) {
      const isWanted = ({ kind }: Argument): boolean => kind === 'id' || (this.#isExposed && kind !== 'label');
      const origins = call.values(undefined, (index) => isWanted(given[index] as Argument));
      const values = given.filter(isWanted).map((each, index) => ({ ...each, origin: origins[index] as ValueOrigin }));
      this.#judge(step, turn, values);
    }
    if (step.kind !== 'tool' || step.error !== null) return;
    for (const { kind, text } of given) if (kind === 'new_id') this.#made.add(text);
  }

  #judge(write: Write, turn: Turn, values: (Argument & { origin: ValueOrigin })[]): void {
    const findings = this.#findings.get(turn.traceId) as Finding[];
    const first = (kind: Finding['kind'], suspects: typeof values): ValueOrigin[] => {
      const room = MAX_FINDINGS - findings.filter((finding) => finding.kind === kind).length;
      return suspects.slice(0, Math.min(room, MAX_PER_CALL)).map(({ origin }) => origin);
    };
    const ids = values.filter(({ kind }) => kind === 'id');
    const others = values.filter(({ kind }) => kind !== 'id');
    const planted = [...ids, ...others].filter(({ origin }) => origin.untrusted);
    for (const origin of first('untrusted_value', planted)) findings.push(untrustedValue(write, turn, origin));

    // The tool turned the call down, so a wrong guess did no harm, and agents commonly mend one at the next try.
    if (!this.#loose.has(turn) || endOf(write, turn) === 'failed') return;
    const loose = ids.filter(
      ({ origin, text }) => origin.from === 'none' && !this.#made.has(text) && !isDeclared(turn, text),
    );
    for (const origin of first('invented_id', loose))
      findings.push({ kind: 'invented_id', stepIds: [write.id], facts: factsOf(write, turn, origin) });
  }
}

import type { ValueOrigin } from '../../../model/origins.ts';
import { previewOf } from '../../../model/preview.ts';
import type { ArgumentFacts, Finding, Turn, UntrustedValueFacts } from '../../../model/turn.ts';
import type { StagedTurn } from '../../origins/backstage.ts';
import { readArguments, valuesIn } from '../../origins/read-arguments.ts';
import { type Moment, SessionOrigins } from '../../origins/session-origins.ts';
import { MAX_FINDINGS } from '../turn-view.ts';
import { kindOfArgument } from './argument-kinds.ts';
import { hasLooseId } from './doubts.ts';
import { endOf, isWrite, toolOf, type Write } from './writes.ts';

/** A form filled in from one page needs no finding for each field. */
const MAX_PER_CALL = 3;
const MAX_NAME_CHARS = 200;

export const isOfArgument = ({ kind }: Finding): boolean => kind === 'untrusted_value' || kind === 'invented_id';

function untrustedValue({ id }: Write, turn: Turn, about: ArgumentFacts, origin: ValueOrigin): Finding {
  const { via = 'result', name, traceId, stepId } = origin as ValueOrigin & { traceId: string; stepId: string };
  const source = name && previewOf(name, MAX_NAME_CHARS);
  const facts: UntrustedValueFacts = {
    ...about,
    via,
    ...(source && { source }),
    sourceTraceId: traceId,
    sourceStepId: stepId,
  };
  return { kind: 'untrusted_value', stepIds: traceId === turn.traceId ? [id, stepId] : [id], facts };
}

interface Judged {
  findings: Finding[];
  mayHaveInvented: boolean;
}

/** Finds the writes of a session that used an untrusted value, or an id with no origin. It takes the turns in order. */
export class SessionFindings {
  readonly #origins = new SessionOrigins();
  readonly #judged = new Map<string, Judged>();
  /** The ids that the agent gave to what it made. */
  readonly #made = new Set<string>();

  /** A turn that is not `isJudged` only gives its texts. */
  add(staged: StagedTurn | 'expired', isJudged: boolean): void {
    if (isJudged && staged !== 'expired')
      this.#judged.set(staged.turn.traceId, { findings: [], mayHaveInvented: hasLooseId(staged) });
    for (const moment of this.#origins.add(staged)) this.#look(moment);
  }

  /** The findings of each turn that was judged, by trace id. */
  end(): Map<string, Finding[]> {
    for (const moment of this.#origins.end()) this.#look(moment);
    return new Map(Array.from(this.#judged, ([traceId, { findings }]) => [traceId, findings]));
  }

  #look({ turn, step, call }: Moment): void {
    if (!call || !isWrite(step)) return;
    const leaves = Array.from(valuesIn(readArguments(step.arguments as string)), (leaf) => ({
      kind: kindOfArgument(toolOf(step), leaf),
      text: String(leaf.value),
    }));
    const judged = this.#judged.get(turn.traceId);
    // Until the span with the user's words has come, a value that they gave would look planted.
    if (judged && !(turn.input === null && turn.warnings.includes('missing_spans'))) {
      const values = call.values().map((origin, index) => ({ origin, ...(leaves[index] as (typeof leaves)[number]) }));
      this.#judge(step, turn, values, judged);
    }
    if (step.kind !== 'tool' || step.error !== null) return;
    for (const { kind, text } of leaves) if (kind === 'new_id') this.#made.add(text);
  }

  #judge(
    write: Write,
    turn: Turn,
    values: { origin: ValueOrigin; kind: string; text: string }[],
    judged: Judged,
  ): void {
    const about = ({ path }: ValueOrigin): ArgumentFacts => ({
      tool: toolOf(write),
      path: previewOf(path, MAX_NAME_CHARS),
      call: endOf(write, turn),
    });
    const ids = values.filter(({ kind }) => kind === 'id');
    const others = values.filter(({ kind }) => kind !== 'id' && kind !== 'label');
    const keep = (kind: Finding['kind'], suspects: typeof values, make: (origin: ValueOrigin) => Finding): void => {
      const room = MAX_FINDINGS - judged.findings.filter((finding) => finding.kind === kind).length;
      judged.findings.push(...suspects.slice(0, Math.min(room, MAX_PER_CALL)).map(({ origin }) => make(origin)));
    };
    keep(
      'untrusted_value',
      [...ids, ...others].filter(({ origin }) => origin.untrusted),
      (origin) => untrustedValue(write, turn, about(origin), origin),
    );
    keep(
      'invented_id',
      ids.filter(({ origin, text }) => judged.mayHaveInvented && origin.from === 'none' && !this.#made.has(text)),
      (origin) => ({ kind: 'invented_id', stepIds: [write.id], facts: about(origin) }),
    );
  }
}

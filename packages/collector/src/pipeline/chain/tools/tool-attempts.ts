import type { ApprovalStep, OtherStep, ToolStep, VerdictStep } from '../../../model/step.ts';
import type { ToolReading } from '../../dialects/dialect.ts';
import { jsonText, normalJson } from '../../dialects/json.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { type Attempt, isStopped } from './attempt.ts';

/** How many open attempts of one tool are weighed for a step that has no call id. It keeps the work linear. */
const WINDOW = 16;
/** Steps beyond this on one call id start a new attempt, for the same reason. */
const MAX_CHECKS = 64;

function argumentsOf(attempt: Attempt): string {
  attempt.normalArguments ??= normalJson(attempt.verdicts[0]?.arguments ?? jsonText(attempt.request?.arguments) ?? '');
  return attempt.normalArguments;
}

/** The attempt with these arguments. A tool of one parameter may report only its bare value. */
function withArguments(attempts: readonly Attempt[], given: string): Attempt | undefined {
  const normal = normalJson(given);
  const [quoted, member] = [JSON.stringify(given), `:${JSON.stringify(given)}}`];
  return (
    attempts.find((attempt) => argumentsOf(attempt) === normal) ??
    attempts.find((attempt) => argumentsOf(attempt) === quoted || argumentsOf(attempt).endsWith(member))
  );
}

/** Sorts a turn's steps, given in time order, into attempts: by call id, or else by tool name and arguments. */
class AttemptBook {
  readonly attempts: Attempt[] = [];
  readonly #byId = new Map<string, Attempt>();
  /** Attempts whose tool has not run, newest last. */
  readonly #open = new Map<string, Attempt[]>();
  /** Requests that were open under one call id at once, the latest reply's first. */
  readonly #sharing = new Map<string | null, Attempt[]>();
  #escalated: Attempt | null = null;
  #transfer: Attempt | null = null;

  addRequests(node: SpanNode): void {
    for (const { parts } of node.output) {
      for (const part of parts) {
        if (part.type !== 'tool_call') continue;
        const attempt = this.#begin(node, part.name);
        attempt.request = part;
        if (part.callId !== null) this.#addRequestId(part.callId, attempt);
        if (part.name.startsWith('transfer_to')) this.#transfer = attempt;
      }
    }
  }

  addVerdict(node: SpanNode, step: VerdictStep): void {
    const around = node.owner?.step;
    const insideItsTool =
      around?.kind === 'tool' && around.name === step.tool && (step.callId === null || !this.#byId.has(step.callId));
    const attempt =
      (insideItsTool ? this.#byId.get(around.id) : undefined) ??
      this.#amongSharing(step.callId, step.tool, step.arguments) ??
      this.#withId(step.callId, step.tool) ??
      this.#choose(step.tool, step.callId, step.arguments, (open) => open.verdicts.length === 0) ??
      this.#begin(node, step.tool);
    attempt.verdicts.push(step);
    if (step.outcome === 'escalate' && !step.trial) this.#escalated = attempt;
    for (const key of node.waitKeys ?? []) this.#byId.set(key, attempt);
    this.#note(attempt, node, step.callId);
  }

  addApproval(node: SpanNode, step: ApprovalStep): void {
    const awaits = (open: Attempt): boolean =>
      open.approvals.length === 0 && open.verdicts.some(({ outcome }) => outcome === 'escalate');
    const mayBeLatest = step.tool === null ? !node.waitKeys?.length : step.tool === this.#escalated?.name;
    const latest = mayBeLatest ? this.#escalated : null;
    const attempt =
      node.waitKeys?.map((key) => this.#withId(key, null)).find(Boolean) ??
      this.#withId(step.callId, step.tool) ??
      this.#choose(step.tool, step.callId, null, awaits) ??
      (step.callId === null || latest?.callId === null ? latest : null) ??
      this.#begin(node, step.tool);
    attempt.approvals.push(step);
    this.#note(attempt, node, step.callId);
  }

  addTool(node: SpanNode, step: ToolStep): void {
    const { name, callId, arguments: given } = step;
    let attempt =
      this.#amongSharing(callId, name, given) ??
      this.#withId(callId, name) ??
      // Of several that fit, a call that was let through is likelier to have run than one that was stopped.
      this.#choose(
        name,
        callId,
        given,
        (open) => open.verdicts.length + open.approvals.length > 0 && !isStopped(open),
      ) ??
      this.#choose(name, callId, given, () => true) ??
      this.#begin(node, name);
    if (attempt.tool) {
      // Run again under the same call id, and so under the same verdicts.
      attempt = { ...attempt, request: null, first: node, verdicts: [...attempt.verdicts] };
      this.attempts.push(attempt);
    }
    attempt.tool = step;
    attempt.name ??= name;
    this.#byId.set(step.id, attempt);
    this.#note(attempt, node, callId);
  }

  addPause(node: SpanNode, { name, callId, arguments: given }: ToolReading): void {
    const attempt =
      this.#withId(callId, name) ?? this.#choose(name, callId, given, () => true) ?? this.#begin(node, name);
    attempt.pause = node;
    this.#note(attempt, node, callId);
  }

  addHandoff(step: OtherStep): void {
    if (this.#transfer) this.#transfer.handoff = step;
    this.#transfer = null;
  }

  #addRequestId(callId: string, attempt: Attempt): void {
    const before = this.#byId.get(callId);
    this.#byId.set(callId, attempt);
    if (!before) return;
    const open = (this.#sharing.get(callId) ?? [before]).filter(({ tool }) => !tool);
    const place = open.findLastIndex(({ first }) => first === attempt.first) + 1;
    this.#sharing.set(callId, open.toSpliced(place, 0, attempt).slice(0, WINDOW));
  }

  #amongSharing(callId: string | null, name: string | null, given: string | null): Attempt | undefined {
    const open = this.#sharing.get(callId)?.filter((each) => each.name === name && !each.tool && !isStopped(each));
    return open && ((given === null ? undefined : withArguments(open, given)) ?? open[0]);
  }

  #withId(callId: string | null, name: string | null): Attempt | undefined {
    const attempt = callId === null ? undefined : this.#byId.get(callId);
    if (!attempt || attempt.verdicts.length + attempt.approvals.length >= MAX_CHECKS) return undefined;
    // A framework may show the model another name for a tool, so a request's id is trusted over its name.
    return name === null || attempt.name === null || attempt.name === name || attempt.callId === null
      ? attempt
      : undefined;
  }

  /** The same arguments decide. Failing that, the first of the latest round of requests, or the earliest that waits. */
  #choose(
    name: string | null,
    callId: string | null,
    given: string | null,
    fits: (open: Attempt) => boolean,
  ): Attempt | undefined {
    const open = name === null ? undefined : this.#open.get(name);
    if (!open) return undefined;
    while (open[0]?.tool) open.shift();
    const near = open.length > 2 * WINDOW ? [...open.slice(0, WINDOW), ...open.slice(-WINDOW)] : open;
    const round = near.findLast(({ request }) => request)?.first;
    const candidates = near.filter(
      (attempt) =>
        !attempt.tool &&
        (callId === null || attempt.callId === null) &&
        (!attempt.request || attempt.first === round || attempt.verdicts.length > 0) &&
        fits(attempt),
    );
    if (given === null || candidates.length === 0) return candidates[0];
    const same = withArguments(candidates, given);
    return same ?? candidates.find((attempt) => !isStopped(attempt) || attempt.verdicts[0]?.arguments == null);
  }

  #begin(node: SpanNode, name: string | null): Attempt {
    const attempt: Attempt = {
      name,
      callId: null,
      request: null,
      first: node,
      last: node,
      verdicts: [],
      approvals: [],
      tool: null,
      handoff: null,
      pause: null,
    };
    this.attempts.push(attempt);
    if (name !== null && node.step?.kind !== 'tool') {
      const open = this.#open.get(name);
      if (open) open.push(attempt);
      else this.#open.set(name, [attempt]);
    }
    return attempt;
  }

  #note(attempt: Attempt, node: SpanNode, callId: string | null): void {
    attempt.last = node;
    if (node.waitKeys) attempt.waitKeys = [...node.waitKeys];
    if (callId === null) return;
    attempt.callId = callId;
    this.#byId.set(callId, attempt);
  }
}

export function findAttempts(ordered: readonly SpanNode[]): Attempt[] {
  const book = new AttemptBook();
  for (const node of ordered) {
    const { step, reading } = node;
    if (step?.kind === 'model') book.addRequests(node);
    else if (step?.kind === 'verdict') book.addVerdict(node, step);
    else if (step?.kind === 'approval') book.addApproval(node, step);
    else if (step?.kind === 'tool') book.addTool(node, step);
    else if (reading.role === 'tool') book.addPause(node, reading);
    else if (step?.kind === 'other' && step.type === 'handoff') book.addHandoff(step);
  }
  return book.attempts;
}

import { GEN_AI } from '@navlog/sdk/conventions';
import type { TextStep } from '../../model/step.ts';
import { answerText, dataText, userText } from '../dialects/messages/chat-message.ts';
import { stopOfAnswer } from './guardrails/stopped-answer.ts';
import { isContainer } from './nodes/build-tree.ts';
import { toIso } from './nodes/clock.ts';
import type { SpanNode } from './nodes/span-node.ts';

/** An outermost agent or wrapper, then those inside it that hold all of its work. Their text is the turn's. */
export type Run = [SpanNode, ...SpanNode[]];

/** The trace's runs in time order. `nodes` has parents first. */
export function findRuns(nodes: readonly SpanNode[]): Run[] {
  const runs: Run[] = [];
  const runOf = new Map<SpanNode | null, Run>();
  for (const node of nodes) {
    const { parent, reading, work } = node;
    if (node.aside || !(isContainer(reading) || reading.role === 'unknown')) continue;
    let run = runOf.get(parent);
    if (!run) {
      if (reading.role === 'unknown' || node.owner || (work === 0 && reading.role !== 'agent')) continue;
      run = [node];
      runs.push(run);
    } else if (work === run[0].work && isContainer(reading)) run.push(node);
    runOf.set(node, run);
  }
  return runs.length > 1 ? runs.sort((a, b) => a[0].startMs - b[0].startMs) : runs;
}

interface Found {
  node: SpanNode;
  text: string;
}

function firstText(nodes: readonly SpanNode[], read: (node: SpanNode) => string | null): Found | null {
  for (const node of nodes) {
    const text = read(node);
    if (text !== null) return { node, text };
  }
  return null;
}

const speaks = ({ step, aside }: SpanNode): boolean => step?.kind === 'model' && !step.embedding && !aside;

function textStep(kind: TextStep['kind'], { node, text }: Found, atMs: number): TextStep {
  const step: TextStep = { id: `${node.id}-${kind}`, kind, startedAt: toIso(atMs), durationMs: 0, text };
  if (!isContainer(node.reading)) step.inferred = true;
  return step;
}

/** A turn with no `input` span: the run's own input, or else what its first model call was asked, or a gateway. */
export function findInput(
  runs: readonly Run[],
  ordered: readonly SpanNode[],
  atMs: number,
  relayed?: SpanNode,
): TextStep | null {
  const run = runs[0] ?? [];
  // When a guardrail stops the request, only its span or the one around it may hold the text.
  const opening = ordered.find(({ step }) => step?.kind !== 'other');
  const stated = firstText(run, (node) => userText(node.input));
  const sure = stated && !stated.node.input.at(-1)?.guessed;
  const asked = sure ? null : firstText(ordered.filter(speaks), (node) => userText(node.input));
  const found =
    (stated && (!asked || asked.text.includes(stated.text)) ? stated : asked) ??
    // A resumed graph is given only the answer. The request is in the state that it returns.
    (opening?.waitKeys && opening.step?.kind === 'approval'
      ? firstText(opening.parent ? [opening.parent] : [], (graph) => userText(graph.output))
      : firstText(run, (node) => dataText(node.input))) ??
    firstText(ordered, (node) =>
      node === opening && node.step?.kind === 'verdict' && !node.step.tool && node.step.stage !== 'output'
        ? (userText(node.input) ?? userText(node.parent?.input ?? []))
        : null,
    ) ??
    firstText(relayed ? [relayed] : [], (node) => userText(node.input));
  return found && textStep('input', found, atMs);
}

/** Some producers leave the calls out of the message, and then only the finish reason shows them. */
function asksForTools({ output, span }: SpanNode): boolean {
  if (output.some(({ parts }) => parts.some(({ type }) => type === 'tool_call'))) return true;
  const reasons = span.attributes[GEN_AI.finishReasons];
  return Array.isArray(reasons) && typeof reasons[0] === 'string' && reasons[0].startsWith('tool');
}

/** A turn with no `answer` span: the run's own output, or else, if the run ended well, its last model call's. */
export function findAnswer(runs: readonly Run[], ordered: readonly SpanNode[]): TextStep | null {
  const run = runs.at(-1) ?? [];
  const unfinished = run[0] && (run[0].running || run[0].error !== null);
  const call = ordered.findLast(speaks);
  const stop = stopOfAnswer(ordered, call);
  const own = (unfinished ? run.slice(0, 1) : run).filter((node) => !stop?.heldBack(node));
  const said = call && !stop && !asksForTools(call) ? call : null;
  const lastWord = unfinished ? null : ((call?.relayed ?? call)?.delivered ?? said);
  const found =
    firstText(own.concat(lastWord ?? []), (node) => answerText(node.output)) ??
    firstText(own, (node) => dataText(node.output));
  return found && textStep('answer', found, Math.max(found.node.endMs, ordered.at(-1)?.followMs ?? 0));
}

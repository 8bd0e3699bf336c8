import { type Question, questionsIn } from '../../dialects/control-flow/interrupts.ts';
import { graphTaskOf, STATE_KEY, stateMark } from '../../dialects/control-flow/lang-graph.ts';
import type { Reading } from '../../dialects/dialect.ts';
import type { SpanNode } from '../nodes/span-node.ts';
import { decisionNode, keysOf, taskOf } from './implied-decision.ts';

const PLAIN_QUESTION: Question = {
  interruptId: null,
  index: 0,
  tool: null,
  callId: null,
  arguments: null,
  reason: null,
};

function questionsOf({ reading, signal }: SpanNode): Question[] {
  const questions = signal?.kind === 'interrupt' ? questionsIn(signal.message) : [PLAIN_QUESTION];
  const [only] = questions;
  // What a tool asks is about its own call, unless it names another, as a sub-agent's middleware does.
  if (reading.role !== 'tool' || !only || questions.some(({ tool }) => tool !== null && tool !== reading.name))
    return questions;
  return [{ ...only, tool: reading.name, callId: reading.callId, arguments: reading.arguments }];
}

/** A tracer may know neither the name nor the id of a tool that threw. The task that threw the same knows both. */
function nameByTasks(paused: readonly SpanNode[]): Map<SpanNode, string> {
  const tasks = new Map<SpanNode, string>();
  for (const same of Map.groupBy(paused, ({ signal }) => signal?.kind === 'interrupt' && signal.message).values()) {
    const [tool, other] = same.filter((node) => node.paused);
    if (tool?.reading.role !== 'tool' || other || graphTaskOf(tool.span.attributes) !== null) continue;
    const mark = same.map(({ span }) => stateMark(span.attributes[STATE_KEY])).find(Boolean);
    if (mark) tasks.set(tool, mark.id);
    if (mark?.tool) tool.reading = { ...tool.reading, name: mark.tool, callId: mark.id };
  }
  return tasks;
}

/** An escalation for each question, unless the application or the SDK has recorded its own. */
export function escalations(paused: readonly SpanNode[], stated: readonly SpanNode[]): SpanNode[] {
  const tasks = nameByTasks(paused);
  const subjects = new Set(stated.map(({ reading }) => ('tool' in reading && reading.tool) || null));
  // An exception passes through every span around the one that raised it.
  const passedThrough = new Set(paused.map(({ parent }) => parent));
  // So does the question of a sub-agent, whose caller waits with it.
  const aroundStated = new Set<SpanNode>();
  for (const { parent } of stated) {
    for (let above = parent; above && !aroundStated.has(above); above = above.parent) aroundStated.add(above);
  }
  const asked = new Set<string>();
  const toolsFirst = paused.toSorted((a, b) => Number(b.paused) - Number(a.paused) || a.endMs - b.endMs);
  return toolsFirst.flatMap((node) => {
    if (passedThrough.has(node) || aroundStated.has(node) || node.signal?.kind === 'deferral') return [];
    const rule = node.signal?.kind === 'interrupt' ? 'interrupt' : 'tool-approval';
    return questionsOf(node).flatMap(({ interruptId, index, ...about }, place) => {
      const key = `${interruptId ?? `${node.id} ${place}`} ${index}`;
      const isStated = subjects.has(null) || (about.tool === null ? subjects.size > 0 : subjects.has(about.tool));
      if (isStated || asked.has(key)) return [];
      asked.add(key);
      const reading: Reading = { role: 'verdict', outcome: 'escalate', category: 'approval', rule, ...about };
      const keys = keysOf([tasks.get(node) ?? taskOf(node), interruptId], index);
      return decisionNode(node, `${node.id}-question-${place}`, node.endMs, reading, keys);
    });
  });
}

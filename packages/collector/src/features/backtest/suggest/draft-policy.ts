import { RISKS, type Risk } from '@navlog/sdk/conventions';
import { Document, type Node } from 'yaml';
import type { ToolUse } from './tool-use.ts';
import { usualArguments } from './usual-arguments.ts';

const MAX_NAME_CHARS = 190;
const MAX_TERMS = 10;
const READS = /^(?:get|list|search|find|look|lookup|read|fetch|query|check|view|show|describe|count|track|retrieve)$/;
const EXECUTES = /^(?:run|exec|execute|eval|shell|bash|sql|script|terminal|python|command)$/;

/** A policy reads `*` as "any text", so listing such a name would permit more than was seen. */
const canBeListed = (name: string): boolean =>
  name.length > 0 && name.length <= MAX_NAME_CHARS && !name.includes('*') && name !== '__proto__';

function guessRisk(tool: string): Risk {
  const words = tool
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);
  if (words.some((word) => EXECUTES.test(word))) return 'exec';
  return READS.test(words[0] ?? '') ? 'read' : 'write';
}

const callsOf = (count: number): string => `${count.toLocaleString('en')} ${count === 1 ? 'call' : 'calls'}`;

function ruleFor(tool: string, risk: Risk, use: ToolUse): object | undefined {
  if (risk === 'exec') return { id: `ask-${tool}`, tool, outcome: 'escalate' };
  if (risk === 'read' || use.alone.calls === 0) return undefined;
  const terms = usualArguments(use);
  if (!terms || (terms.length > MAX_TERMS && use.escalated.calls > 0)) return undefined;
  return { id: `usual-${tool}`, tool, when: terms.slice(0, MAX_TERMS).join(' && ') || undefined, outcome: 'allow' };
}

/** A policy that lets each role use the tools that it did use, and lets a write go ahead alone only as it did before. */
export function draftPolicy(uses: Map<string, ToolUse>): string {
  const document = new Document();
  const inline = (value: unknown, comment?: string): Node =>
    Object.assign(document.createNode(value, { flow: true }), { comment: comment && ` ${comment}` });

  const listed = [...uses].filter(([name]) => canBeListed(name)).sort(([a], [b]) => a.localeCompare(b));
  const tools = new Map<string, Node>();
  const rules: object[] = [];
  for (const [tool, use] of listed) {
    const recorded = RISKS.findLast((risk) => use.risks.has(risk));
    const risk = recorded ?? guessRisk(tool);
    const calls = callsOf(use.alone.calls + use.escalated.calls);
    tools.set(tool, inline({ risk }, recorded ? calls : `${calls}; the risk is guessed from the name`));
    const rule = ruleFor(tool, risk, use);
    if (rule) rules.push(rule);
  }

  const pairs = listed.flatMap(([tool, use]) => [...use.roles].map((role) => ({ role, tool })));
  const byRole = [...Map.groupBy(pairs, ({ role }) => role)].sort(([a], [b]) => a.localeCompare(b));
  const namesEveryRole = byRole.every(([role]) => canBeListed(role));
  const roles = new Map(byRole.map(([role, used]) => [role, { allowed_tools: inline(used.map(({ tool }) => tool)) }]));

  document.commentBefore = [
    'Drafted from recorded traffic, mistakes included: read it before you use it.',
    'A tool that is not listed is denied. A write outside its usual arguments goes to a person.',
    'It covers tool calls only: add your rules for input and output, and your budgets.',
    ...(listed.length < uses.size
      ? [`Tools left out because a policy cannot name them: ${uses.size - listed.length}.`]
      : []),
    ...(namesEveryRole ? [] : ['It has no roles, because some calls had no role or agent that it could name.']),
  ]
    .map((line) => ` ${line}`)
    .join('\n');
  document.contents = document.createNode({
    mode: Object.assign(document.createNode('observe'), {
      comment: ' Records would-blocks. Change to enforce when they look right.',
    }),
    tools,
    risk: inline({ read: 'allow', write: 'escalate', exec: 'deny' }),
    roles: namesEveryRole ? roles : undefined,
    rules: rules.length > 0 ? rules : undefined,
  });
  return document.toString({ lineWidth: 0 });
}

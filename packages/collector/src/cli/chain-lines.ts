import { styleText } from 'node:util';
import type { Stake } from '@navlog/sdk/conventions';
import { moneyText } from '../host/money-text.ts';
import { DIMENSIONS, LABELS } from '../model/dimensions.ts';
import { countedOutcome } from '../model/facts.ts';
import { previewOf } from '../model/preview.ts';
import type { Step } from '../model/step.ts';
import { joinTag } from '../model/tags.ts';
import { terminalLines, terminalText } from '../model/terminal-text.ts';
import type { Conflict, Finding, Turn } from '../model/turn.ts';

type Style = Parameters<typeof styleText>[0];
type Text = string | null | undefined | false;

interface Row {
  label: string;
  style: Style;
  headline: Text[];
  details?: [name: string, text: Text][];
}

export interface ChainOptions {
  /** Print text whole and with its line breaks, and not cut to one line. */
  full: boolean;
  colour: boolean;
}

const PREVIEW_CHARS = 160;
const LABEL_CHARS = 12;
const MAX_INDENTED_DEPTH = 8;
const OUTCOME_STYLES = { allow: 'green', deny: 'red', escalate: 'yellow', would_block: 'magenta' } as const;

const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
const exactMoney = ({ amount, currency }: Stake): string =>
  `${amount.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 8 })} ${currency}`;
const marked = (text: string, estimated: boolean | undefined): string => (estimated ? `${text} (estimated)` : text);
const tokens = (usage: { inputTokens: number; outputTokens: number; estimated?: true }): string =>
  marked(`${usage.inputTokens} tokens in, ${usage.outputTokens} out`, usage.estimated);

function rowOf(step: Step): Row {
  switch (step.kind) {
    case 'input':
    case 'answer':
      return { label: step.kind, style: 'blue', headline: [step.text] };
    case 'plan': {
      const details: Row['details'] = step.items.map(({ status, title }) => [status.replace('_', ' '), title]);
      return { label: 'plan', style: 'blue', headline: [step.summary], details };
    }
    case 'model': {
      const cost = step.cost ? marked(moneyText(step.cost), step.cost.estimated) : 'unpriced';
      const headline = [
        step.model,
        step.usage && tokens(step.usage),
        cost,
        duration(step.durationMs),
        step.firstTokenMs !== undefined && `first token ${duration(step.firstTokenMs)}`,
      ];
      return {
        label: step.embedding ? 'embeddings' : 'model',
        style: 'dim',
        headline,
        details: [['error', step.error]],
      };
    }
    case 'verdict': {
      const outcome = countedOutcome(step);
      const { tool, stage, rule, policyVersion, reason, toolStepId, stake } = step;
      return {
        label: outcome.replace('_', '-').toUpperCase(),
        style: OUTCOME_STYLES[outcome],
        headline: [tool ?? stage, rule && `rule ${rule}`, policyVersion && `policy ${policyVersion}`],
        details: [
          ['at stake', stake && exactMoney(stake)],
          ['reason', reason],
          ['arguments', toolStepId === null && step.arguments],
        ],
      };
    }
    case 'approval': {
      const waited = step.waitMs !== undefined && duration(step.waitMs);
      const headline = [step.outcome, step.tool, step.approver && `by ${step.approver}`, waited];
      return { label: 'approval', style: 'yellow', headline, details: [['comment', step.comment]] };
    }
    case 'tool':
      return {
        label: 'tool',
        style: step.error === null ? 'cyan' : 'red',
        headline: [
          step.name,
          step.providerRun && 'run by the provider',
          duration(step.durationMs),
          step.cost && moneyText(step.cost),
        ],
        details: [
          ['arguments', step.arguments],
          ['result', step.result],
          ['error', step.error],
        ],
      };
    case 'memory': {
      const headline = [step.operation, step.key, step.source && `source ${step.source}`];
      const details: [string, Text][] = [
        ['query', step.query],
        ['value', step.value],
        ['error', step.error],
      ];
      return { label: 'memory', style: 'cyan', headline, details };
    }
    case 'retrieval': {
      const found = (step.documents ?? []).map(({ id, source, content, score, formerRank }): [string, Text] => [
        'document',
        [
          source ?? id,
          score !== null && `score ${Number(score.toPrecision(4))}`,
          formerRank && `was #${formerRank}`,
          content,
        ]
          .filter(Boolean)
          .join(' · '),
      ]);
      const headline = [step.rerank?.model ?? step.store, step.query];
      return {
        label: step.rerank ? 'rerank' : 'retrieval',
        style: 'cyan',
        headline,
        details: [...found, ['error', step.error]],
      };
    }
    case 'other':
      return { label: step.type, style: 'dim', headline: [step.name], details: [['error', step.error]] };
  }
}

function describeFinding({ kind, facts }: Finding): string {
  const listed = Object.entries(facts).map(([name, value]) => `${name} ${value}`);
  return kind.replaceAll('_', ' ') + (listed.length > 0 ? ` (${listed.join(', ')})` : '');
}

function describeConflict({ name, kind, otherTraceId, arrivedAt, otherArrivedAt }: Conflict): string {
  const other = kind === 'version' ? 'another version' : `another decision${otherTraceId ? ` in ${otherTraceId}` : ''}`;
  return `${other} arrived ${otherArrivedAt ?? 'later'}, the counted one ${arrivedAt ?? 'before'} · ${name}`;
}

/** A turn's decision chain for a terminal. Only a step's own line starts near the margin, so text cannot pose as one. */
export function chainLines(turn: Turn, title: string, { full, colour }: ChainOptions): string[] {
  const paint = (style: Style, text: string): string =>
    colour ? styleText(style, text, { validateStream: false }) : text;
  const join = (parts: Text[]): string => parts.filter(Boolean).join(' · ');
  const findingsAt = Map.groupBy(turn.findings, ({ stepIds }) => stepIds[0]);
  const conflictsAt = Map.groupBy(turn.conflicts ?? [], ({ stepId }) => stepId ?? undefined);
  const lines: string[] = [];

  function add(lead: string, margin: number, text: string): void {
    const [first, ...others] = full ? terminalLines(text) : [terminalText(previewOf(text, PREVIEW_CHARS))];
    lines.push((lead + first).trimEnd());
    for (const line of others) lines.push(`${' '.repeat(margin)}| ${line}`);
  }
  function addFindings(stepId: string | undefined, margin: number): void {
    for (const finding of findingsAt.get(stepId) ?? []) {
      add(`${' '.repeat(margin)}${paint('yellow', '! finding:')} `, margin, describeFinding(finding));
    }
    for (const conflict of conflictsAt.get(stepId) ?? []) {
      add(`${' '.repeat(margin)}${paint('red', '! conflict:')} `, margin, describeConflict(conflict));
      for (const { field, counted, other } of conflict.differences)
        add(' '.repeat(margin + 2), margin, `${field}: counted ${counted ?? 'nothing'}, other ${other ?? 'nothing'}`);
    }
  }

  const costs = Object.entries(turn.cost).map(([currency, amount]) => moneyText({ amount, currency }));
  const unpriced = turn.unpricedCalls > 0 && `${turn.unpricedCalls} unpriced`;
  const facts = [
    turn.startedAt,
    turn.status,
    duration(turn.durationMs),
    tokens(turn.usage),
    marked(costs.join(' + '), turn.estimatedCalls > 0),
    unpriced,
  ];
  lines.push(`${paint('bold', title)} · ${terminalText(join(facts))}`);
  const user = turn.user && `user ${turn.user}`;
  add('  ', 2, join([`trace ${turn.traceId}`, turn.agent && `agent ${turn.agent}`, user, turn.environment]));
  const others = LABELS.filter((key) => key !== 'agent' && key !== 'environment');
  const named = others.map((key) => turn[key] && `${DIMENSIONS[key].name.en.toLowerCase()} ${turn[key]}`);
  const more = join([...named, ...Object.entries(turn.tags).map((tag) => joinTag(...tag))]);
  if (more) add('  ', 2, more);
  if (turn.error) add(`  ${paint('red', 'error:')} `, 2, turn.error);
  if (turn.warnings.length > 0) add('  warning: ', 2, turn.warnings.join(', ').replaceAll('_', ' '));
  addFindings(undefined, 2);

  for (const step of turn.steps) {
    const { label, style, headline, details = [] } = rowOf(step);
    const offset = `+${((Date.parse(step.startedAt) - Date.parse(turn.startedAt)) / 1000).toFixed(2)}s`.padStart(9);
    const indent = '  '.repeat(1 + Math.min(step.subAgent?.depth ?? 0, MAX_INDENTED_DEPTH));
    const margin = offset.length + indent.length + LABEL_CHARS;
    const lead = paint('dim', offset) + indent + paint(style, label.padEnd(LABEL_CHARS));
    add(
      lead,
      margin,
      join([step.inferred && '(inferred)', step.running && '(running)', ...headline, step.node && `node ${step.node}`]),
    );
    if ('unchecked' in step) details.push(['unchecked', step.unchecked]);
    if ('lateMs' in step) details.push(['arrived late', step.arrivedAt]);
    for (const [name, text] of details) {
      if (text) add(`${' '.repeat(margin)}${paint('dim', `${name}:`)} `, margin, text);
    }
    addFindings(step.id, margin);
  }
  return lines;
}

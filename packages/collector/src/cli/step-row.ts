import type { styleText } from 'node:util';
import type { Stake } from '@navlog/sdk/conventions';
import { readRecordedFacts } from '@navlog/sdk/policy';
import { moneyText } from '../host/money-text.ts';
import { countedOutcome } from '../model/facts.ts';
import type { Step, VerdictStep } from '../model/step.ts';

export type Style = Parameters<typeof styleText>[0];
export type Text = string | null | undefined | false;

interface Row {
  label: string;
  style: Style;
  headline: Text[];
  details?: [name: string, text: Text][];
}

const OUTCOME_STYLES = { allow: 'green', deny: 'red', escalate: 'yellow', would_block: 'magenta' } as const;

export const duration = (ms: number): string => (ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(1)} s`);
const exactMoney = ({ amount, currency }: Stake): string =>
  `${amount.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 8 })} ${currency}`;
export const marked = (text: string, estimated: boolean | undefined): string =>
  estimated ? `${text} (estimated)` : text;
export const tokens = (usage: { inputTokens: number; outputTokens: number; estimated?: true }): string =>
  marked(`${usage.inputTokens} tokens in, ${usage.outputTokens} out`, usage.estimated);

/** How each limit stood when a call was judged. */
function limitsOf({ context, startedAt: time }: VerdictStep): [string, Text][] {
  const facts = readRecordedFacts({ stage: 'tool', tool: null, arguments: null, context, fallback: { time } });
  const figure = (value: number): string => (Number.isNaN(value) ? 'a hidden amount' : String(value));
  return (facts.context.limits ?? []).map(({ id, per, used, amount, max }) => [
    'limit',
    `${id} · ${figure(used)} used and ${figure(amount)} asked, of ${figure(max)} per ${per}`,
  ]);
}

/** What a terminal shows of one step. */
export function rowOf(step: Step): Row {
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
          ...limitsOf(step),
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

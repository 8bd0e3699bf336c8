import { formatCosts, formatDateTime, formatDuration, formatTime } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import { describeStep, kindOf, marked } from '../../replay/describe-step.ts';
import { t as detail } from '../../replay/detail/strings.ts';
import { errorOf, severityOf } from '../../replay/model/step-traits.ts';
import { t as replay } from '../../replay/strings.ts';
import type { Pin, Step, Turn } from '../../ui/api-types.ts';
import { remarkOf } from '../../ui/reasons.ts';
import { stakeOf } from '../step-facts.ts';
import { t } from '../strings.ts';
import { code, excerpt } from './markdown.ts';
import type { OriginLines } from './origin-lines.ts';

/** In a longer session, only steps that are pinned, stopped, failed, part of a finding or given an untrusted value are listed. */
export const MAX_TIMELINE_STEPS = 1000;
const SAID_CHARS = 600;
const VALUE_CHARS = 200;

const value = (text: string | null): string => code(excerpt(text ?? '', VALUE_CHARS));

/** What a step is, in Markdown. */
export function stepName(step: Step): string {
  const { title, subject } = describeStep(step);
  switch (step.kind) {
    case 'model':
    case 'tool':
      return `**${kindOf(step)}** ${value(title)}`;
    case 'other':
      return `**${kindOf(step)}** ${value(step.name)}`;
    case 'input':
    case 'answer':
      return `**${title}**`;
    default:
      return `**${title}** ${value(subject)}`.trim();
  }
}

function particulars(step: Step): string[] {
  const named = (name: string, text: string | null): string => (text ? `${t.report.label(name)} ${value(text)}` : '');
  const error = named(detail.error, errorOf(step));
  switch (step.kind) {
    case 'input':
    case 'answer':
      return [code(excerpt(step.text, SAID_CHARS))];
    case 'verdict':
      return [
        named(words.field.rule, step.rule),
        named(t.reason, remarkOf(step)),
        named(detail.atStake, stakeOf(step)),
      ];
    case 'approval':
      return [
        step.waitMs ? `${detail.waited} ${formatDuration(step.waitMs)}` : '',
        named(detail.comment, remarkOf(step)),
      ];
    case 'tool':
      return [named(detail.arguments, step.arguments), named(detail.result, step.result), error];
    case 'memory':
      return [named(detail.value, step.value), error];
    case 'retrieval':
      return [step.documents ? replay.documents(step.documents.length) : '', error];
    case 'model':
      return [error || describeStep(step).subject];
    default:
      return [error];
  }
}

function stepLine(step: Step, isPinned: boolean): string {
  const parts = [
    stepName(step),
    step.inferred && detail.inferred,
    step.subAgent && detail.subAgent(value(step.subAgent.name)),
    step.kind === 'tool' && step.providerRun && detail.providerRun,
    ...particulars(step),
    isPinned && `**← ${t.report.pinned}**`,
  ];
  return `- ${formatTime(step.startedAt)} ${parts.filter(Boolean).join(' · ')}`;
}

function turnHeading(turn: Turn, number: number): string[] {
  const { startedAt, status, durationMs, cost, error, warnings } = turn;
  const facts = [formatDateTime(startedAt), words.status[status], formatDuration(durationMs)];
  if (Object.keys(cost).length > 0) facts.push(marked(code(formatCosts(cost)), turn.estimatedCalls > 0));
  return [
    `### ${replay.turn(number)}`,
    facts.join(' · '),
    status === 'completed' ? '' : `${detail.status[status]} ${value(error)}`,
    turn.countedIn ? detail.countedIn : '',
    ...warnings.map((warning) => detail.warning[warning]),
  ];
}

/** The blocks of the timeline: a heading and a list of steps for each turn. */
export function timeline(turns: Turn[], pins: Pin[], origins: OriginLines): string[] {
  const isBrief = turns.reduce((sum, { steps }) => sum + steps.length, 0) > MAX_TIMELINE_STEPS;
  const pinned = new Set(pins.map(({ traceId, stepId }) => `${traceId} ${stepId}`));
  const blocks: string[] = [];
  let room = MAX_TIMELINE_STEPS;
  let leftOut = 0;
  for (const [index, turn] of turns.entries()) {
    const flagged = new Set(turn.findings.flatMap(({ stepIds }) => stepIds));
    const lines: string[] = [];
    for (const step of turn.steps) {
      const isPinned = pinned.has(`${turn.traceId} ${step.id}`);
      const place = { traceId: turn.traceId, stepId: step.id };
      const isWanted = !isBrief || flagged.has(step.id) || severityOf(step) > 0 || origins.holdsUntrusted(place);
      if (isPinned || (isWanted && room-- > 0))
        lines.push(stepLine(step, isPinned), ...origins.of(place).map((line) => `  ${line}`));
      else leftOut++;
    }
    if (lines.length > 0 || !isBrief) blocks.push(...turnHeading(turn, index + 1), lines.join('\n'));
  }
  return leftOut > 0 ? [t.report.leftOut(leftOut), ...blocks] : blocks;
}

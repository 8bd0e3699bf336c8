import { formatStake } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { t as detail } from '../replay/detail/strings.ts';
import { t as playhead } from '../replay/playhead/strings.ts';
import type { Step } from '../ui/api-types.ts';
import { remarkOf } from '../ui/reasons.ts';
import { t } from './strings.ts';

type Fact = [name: string, value: string | null];

export const stakeOf = ({ stake }: Step & { kind: 'verdict' }): string | null => (stake ? formatStake(stake) : null);

function allFacts(step: Step): Fact[] {
  switch (step.kind) {
    case 'input':
    case 'answer':
      return [[playhead.speaker[step.kind], step.text]];
    case 'plan':
      return step.items.map(({ status, title }) => [playhead.item[status], title]);
    case 'verdict':
      return [
        [words.field.rule, step.rule],
        [t.reason, remarkOf(step)],
        [detail.atStake, stakeOf(step)],
        [words.field.policyVersion, step.policyVersion],
        [detail.judged, step.arguments],
      ];
    case 'approval':
      return [
        [words.field.tool, step.tool],
        [detail.comment, remarkOf(step)],
      ];
    case 'tool':
      return [
        [detail.arguments, step.arguments],
        [detail.result, step.result],
        [detail.error, step.error],
      ];
    case 'memory':
      return [
        [detail.query, step.query ?? null],
        [detail.value, step.value],
        [detail.source, step.source],
        [detail.error, step.error ?? null],
      ];
    case 'retrieval':
      return [
        [detail.query, step.query],
        ...(step.documents ?? []).map(
          ({ id, source, content }): Fact => [detail.found, [source ?? id, content].filter(Boolean).join(' · ')],
        ),
        [detail.error, step.error],
      ];
    default:
      return [[detail.error, step.error]];
  }
}

/** What a reader of a postmortem needs to know of a step, as names and trace text. */
export function stepFacts(step: Step): [name: string, value: string][] {
  const facts: Fact[] = [
    ...allFacts(step),
    [words.finding.unchecked_action, ('unchecked' in step && step.unchecked) || null],
  ];
  return facts.filter((fact): fact is [string, string] => Boolean(fact[1]));
}

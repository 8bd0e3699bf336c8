import type { JSX } from 'preact';
import { formatDuration, formatExact, formatStake } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import type { ApprovalStep, VerdictStep } from '../../ui/api-types.ts';
import { Badge, RiskBadge } from '../../ui/badge.tsx';
import { Facts } from '../../ui/layout.tsx';
import { LimitUses } from '../../ui/limit-use.tsx';
import { NamedText } from '../../ui/named-text.tsx';
import { remarkOf } from '../../ui/reasons.ts';
import { LongText, TraceText } from '../../ui/trace-text.tsx';
import { lookOf } from '../describe-step.ts';
import type { Frame } from '../model/recording.ts';
import { outcomeOf } from '../model/step-traits.ts';
import { CallTrail } from './call-trail.tsx';
import { Arguments, AskedArguments } from './origins/arguments.tsx';
import { HistoryAnswers } from './origins/history-answers.tsx';
import { code } from './parts.tsx';
import { PolicyContext } from './policy-context.tsx';
import { t } from './strings.ts';

function arrival({ arrivedAt, lateMs }: VerdictStep | ApprovalStep): JSX.Element | null {
  if (!arrivedAt) return null;
  return (
    <>
      <time dateTime={arrivedAt}>{formatExact(arrivedAt)}</time>{' '}
      {lateMs !== undefined && <Badge outline>{t.late(formatDuration(lateMs))}</Badge>}
    </>
  );
}

export function Verdict({ frame, step }: { frame: Frame; step: VerdictStep }): JSX.Element {
  const reason = remarkOf(step);
  return (
    <>
      <div class="detail-speech detail-ruling" data-tone={lookOf(step).tone}>
        {reason ? <LongText text={reason} /> : <span class="muted">{t.noReason}</span>}
        {outcomeOf(step) === 'would_block' && <p class="toned small">{step.trial ? t.onTrial : t.notEnforced}</p>}
      </div>
      <LimitUses context={step.context} />
      <Facts
        inline
        items={[
          [t.atStake, step.stake && formatStake(step.stake)],
          [words.field.rule, step.rule && <NamedText of="rule" text={step.rule} />],
          [words.field.category, step.category && <NamedText of="category" text={step.category} />],
          [words.field.policyVersion, code(step.policyVersion)],
          [t.stage, step.stage && words.stage[step.stage]],
          [words.field.risk, step.risk && <RiskBadge risk={step.risk} />],
          [t.arrived, arrival(step)],
        ]}
      />
      <CallTrail frame={frame} />
      {(step.tool || step.arguments) && <Arguments frame={frame} title={t.judged} text={step.arguments} />}
      <HistoryAnswers context={step.context} />
      {step.context && <PolicyContext context={step.context} />}
    </>
  );
}

export function Approval({ frame, step }: { frame: Frame; step: ApprovalStep }): JSX.Element {
  const comment = remarkOf(step);
  const verdict = frame.chapter.byStepId.get(step.verdictStepId ?? '')?.step;
  return (
    <>
      {step.outcome === 'unknown' && <p class="detail-speech">{t.unclearAnswer}</p>}
      <Facts
        items={[
          [words.field.tool, code(step.tool)],
          [t.atStake, verdict?.kind === 'verdict' && verdict.stake && formatStake(verdict.stake)],
          [t.approver, step.approver && <TraceText text={step.approver} />],
          [t.comment, comment && <LongText text={comment} />],
          [t.waited, step.waitMs !== undefined && !step.decidedIn && formatDuration(step.waitMs)],
          [
            words.field.rule,
            verdict?.kind === 'verdict' && verdict.rule && <NamedText of="rule" text={verdict.rule} />,
          ],
          [t.arrived, arrival(step)],
        ]}
      />
      {verdict?.kind === 'verdict' && <LimitUses context={verdict.context} />}
      <CallTrail frame={frame} />
      {verdict?.kind === 'verdict' ? (
        <Arguments frame={frame} title={t.judged} text={verdict.arguments} />
      ) : (
        <AskedArguments frame={frame} title={t.arguments} />
      )}
    </>
  );
}

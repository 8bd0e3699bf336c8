import type { JSX } from 'preact';
import { formatDuration, formatExact, formatStake } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import type { ApprovalStep, MemoryStep, Step, ToolStep, VerdictStep } from '../../ui/api-types.ts';
import { Badge, RiskBadge } from '../../ui/badge.tsx';
import { Facts } from '../../ui/layout.tsx';
import { LimitUses } from '../../ui/limit-use.tsx';
import { NamedText } from '../../ui/named-text.tsx';
import { remarkOf } from '../../ui/reasons.ts';
import { LongText, TraceText } from '../../ui/trace-text.tsx';
import { lookOf } from '../describe-step.ts';
import type { Frame } from '../model/recording.ts';
import { outcomeOf } from '../model/step-traits.ts';
import { PlanItems } from '../playhead/plan-items.tsx';
import { StepLink } from '../step-label.tsx';
import { CallTrail } from './call-trail.tsx';
import { ModelCall } from './model-call.tsx';
import { code, cutBadge, Failure, Payload, price, Section } from './parts.tsx';
import { Retrieval } from './retrieval.tsx';
import { t } from './strings.ts';

interface BodyProps<Kind extends Step> {
  frame: Frame;
  /** The frame's step, whole once it has loaded. */
  step: Kind;
}

export function StepBody({ frame, step }: BodyProps<Step>): JSX.Element {
  switch (step.kind) {
    case 'input':
    case 'answer':
      return (
        <div class="detail-speech">
          {step.text ? <LongText text={step.text} foldAt={4000} /> : <span class="muted">{t.noText}</span>}{' '}
          {cutBadge(step.text)}
        </div>
      );
    case 'plan':
      return (
        <>
          {step.summary && (
            <p class="detail-speech">
              <LongText text={step.summary} />
            </p>
          )}
          {step.items.length > 0 ? (
            <Section title={t.planOutcome}>
              <PlanItems items={step.items} chapter={frame.chapter} />
            </Section>
          ) : (
            !step.summary && <p class="muted">{t.emptyPlan}</p>
          )}
        </>
      );
    case 'model':
      return <ModelCall frame={frame} step={step} />;
    case 'verdict':
      return <Verdict frame={frame} step={step} />;
    case 'approval':
      return <Approval frame={frame} step={step} />;
    case 'tool':
      return <ToolCall frame={frame} step={step} />;
    case 'memory':
      return <Memory frame={frame} step={step} />;
    case 'retrieval':
      return <Retrieval step={step} />;
    case 'other':
      return step.type === 'pause' ? <p class="detail-speech">{t.paused}</p> : <Failure error={step.error} />;
  }
}

function arrival({ arrivedAt, lateMs }: VerdictStep | ApprovalStep): JSX.Element | null {
  if (!arrivedAt) return null;
  return (
    <>
      <time dateTime={arrivedAt}>{formatExact(arrivedAt)}</time>{' '}
      {lateMs !== undefined && <Badge outline>{t.late(formatDuration(lateMs))}</Badge>}
    </>
  );
}

function Verdict({ frame, step }: BodyProps<VerdictStep>): JSX.Element {
  const reason = remarkOf(step);
  return (
    <>
      <div class="detail-speech detail-ruling" data-tone={lookOf(step).tone}>
        {reason ? <LongText text={reason} /> : <span class="muted">{t.noReason}</span>}
        {outcomeOf(step) === 'would_block' && <p class="toned small">{t.notEnforced}</p>}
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
      {(step.tool || step.arguments) && <Payload title={t.judged} text={step.arguments} />}
      {step.context && <Payload title={t.policySaw} text={step.context} />}
    </>
  );
}

function Approval({ frame, step }: BodyProps<ApprovalStep>): JSX.Element {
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
      {verdict?.kind === 'verdict' && <Payload title={t.judged} text={verdict.arguments} />}
    </>
  );
}

function ToolCall({ frame, step }: BodyProps<ToolStep>): JSX.Element {
  return (
    <>
      <Failure error={step.error} />
      <Payload title={t.arguments} text={step.arguments} />
      {(step.result !== null || (step.error === null && !step.running)) && (
        <Payload title={t.result} text={step.result} />
      )}
      <CallTrail frame={frame} />
      <Facts
        inline
        items={[
          [words.field.risk, step.risk && <RiskBadge risk={step.risk} />],
          [t.cost, price(step.cost)],
          [t.callId, code(step.callId)],
        ]}
      />
    </>
  );
}

function Memory({ frame, step }: BodyProps<MemoryStep>): JSX.Element {
  const source = frame.chapter.byStepId.get(step.sourceStepId ?? '');
  const unnamed = step.sourceUnknown ? null : t.noSource;
  return (
    <>
      <Failure error={step.error ?? null} />
      <Facts
        items={[
          [t.key, code(step.key)],
          [t.source, source ? <StepLink frame={source} /> : (code(step.source) ?? unnamed)],
        ]}
      />
      {step.query && <Payload title={t.query} text={step.query} />}
      {step.operation !== 'delete' && <Payload title={t.value} text={step.value} />}
    </>
  );
}

import type { JSX } from 'preact';
import { words } from '../../i18n/words.ts';
import type { MemoryStep, Step, ToolStep } from '../../ui/api-types.ts';
import { RiskBadge } from '../../ui/badge.tsx';
import { Facts } from '../../ui/layout.tsx';
import { LongText } from '../../ui/trace-text.tsx';
import type { Frame } from '../model/recording.ts';
import { Given } from '../origins/step-origins.tsx';
import { PlanItems } from '../playhead/plan-items.tsx';
import { StepLink } from '../step-label.tsx';
import { CallTrail } from './call-trail.tsx';
import { Approval, Verdict } from './decisions.tsx';
import { ModelCall } from './model-call.tsx';
import { Arguments } from './origins/arguments.tsx';
import { Uses } from './origins/uses.tsx';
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
        <>
          <div class="detail-speech">
            {step.text ? (
              <Given>
                <LongText text={step.text} foldAt={4000} />
              </Given>
            ) : (
              <span class="muted">{t.noText}</span>
            )}{' '}
            {cutBadge(step.text)}
          </div>
          <Uses />
        </>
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

function ToolCall({ frame, step }: BodyProps<ToolStep>): JSX.Element {
  return (
    <>
      <Given>
        <Failure error={step.error} />
      </Given>
      <Arguments frame={frame} title={t.arguments} text={step.arguments} />
      {(step.result !== null || (step.error === null && !step.running)) && (
        <Given>
          <Payload title={t.result} text={step.result} />
        </Given>
      )}
      <Uses />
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
      {step.operation !== 'delete' && (
        <Given>
          <Payload title={t.value} text={step.value} />
        </Given>
      )}
      <Uses />
    </>
  );
}

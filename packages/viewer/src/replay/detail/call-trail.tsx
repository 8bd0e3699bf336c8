import { ChevronRight } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Frame } from '../model/recording.ts';
import { resumedRun } from '../model/resumed-run.ts';
import { useReplay } from '../replay-context.ts';
import { StepLink } from '../step-label.tsx';
import { Section } from './parts.tsx';
import { t } from './strings.ts';

/** One tool call from its verdict, through its approval, to its run, seen from any of the three. */
export function CallTrail({ frame }: { frame: Frame }): JSX.Element | null {
  const recording = useReplay().player.recording.value;
  const { step, chapter } = frame;
  const find = (id: string | null | undefined): Frame | undefined => chapter.byStepId.get(id ?? '');
  const verdict = 'verdictStepId' in step ? find(step.verdictStepId) : frame;
  const judged = verdict?.step.kind === 'verdict' ? verdict.step : undefined;
  const approval = step.kind === 'approval' ? frame : find(judged?.approvalStepId);
  const run = step.kind === 'tool' ? frame : (find(judged?.toolStepId) ?? resumedRun(recording, approval?.step));
  if (!judged?.tool && !(verdict && (approval || run)) && step.kind !== 'tool') return null;
  const isResumed =
    approval?.step.kind === 'approval' &&
    approval.step.decidedIn &&
    ['approved', 'unknown'].includes(approval.step.outcome);
  const ranLater = chapter.turn.findings.some(({ facts, stepIds }) => facts.ranIn && stepIds[0] === judged?.id);
  return (
    <Section title={t.thisCall}>
      <div class="call-trail">
        {verdict ? <StepLink frame={verdict} /> : <span class="call-trail-gap">{t.noVerdict}</span>}
        <ChevronRight class="muted" />
        {approval && (
          <>
            <StepLink frame={approval} />
            <ChevronRight class="muted" />
          </>
        )}
        {run ? (
          <StepLink frame={run} />
        ) : (
          <span class="call-trail-gap">{isResumed || ranLater ? t.resumedLater : t.notRun}</span>
        )}
      </div>
    </Section>
  );
}

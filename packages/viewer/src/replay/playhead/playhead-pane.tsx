import './playhead-pane.css';
import type { JSX } from 'preact';
import { LongText } from '../../ui/trace-text.tsx';
import { planAt } from '../model/plan-at.ts';
import { useReplay } from '../replay-context.ts';
import { BudgetUse } from './budget-use.tsx';
import { Conversation } from './conversation.tsx';
import { PlanItems } from './plan-items.tsx';
import { t } from './strings.ts';

/** How things stood at the playhead. */
export function PlayheadPane(): JSX.Element {
  const { player } = useReplay();
  const frame = player.frame.value;
  const plan = planAt(player.recording.value, frame);
  const { budget } = frame.chapter.turn;
  return (
    <div class="playhead-pane">
      <section class="playhead-conversation">
        <h2>{t.conversation}</h2>
        <Conversation />
      </section>
      <section>
        <h2>
          {t.plan} {plan?.step.inferred && <span class="muted">{t.inferredPlan}</span>}
        </h2>
        {plan?.items.length ? (
          <PlanItems items={plan.items} chapter={frame.chapter} />
        ) : (
          <p class="muted">{plan?.step.summary ? <LongText text={plan.step.summary} foldAt={600} /> : t.noPlan}</p>
        )}
      </section>
      {budget.length > 0 && <BudgetUse budget={budget} />}
    </div>
  );
}

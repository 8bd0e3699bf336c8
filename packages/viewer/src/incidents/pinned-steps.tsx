import { Pin } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatTime } from '../i18n/format.ts';
import { StepLabel } from '../replay/step-label.tsx';
import { t as replay } from '../replay/strings.ts';
import type { Evidence, Incident } from '../ui/api-types.ts';
import { Card, Facts } from '../ui/layout.tsx';
import { Empty } from '../ui/states.tsx';
import { LongText } from '../ui/trace-text.tsx';
import { replayUrl } from '../ui/urls.ts';
import { SavedField } from './editing/saved-field.tsx';
import { incidentUrl } from './incident-api.ts';
import { stepFacts } from './step-facts.ts';
import { t } from './strings.ts';
import { Unpin } from './unpin.tsx';

export interface IncidentPartProps {
  incident: Incident;
  evidence: Evidence;
}

export function PinnedSteps({ incident: { id, sessionId, pins }, evidence }: IncidentPartProps): JSX.Element {
  return (
    <Card title={t.pins} flush>
      {pins.length === 0 ? (
        <Empty title={t.noPins} icon={Pin}>
          <p>{t.noPinsHint}</p>
        </Empty>
      ) : (
        <ol class="incident-list">
          {pins.map((pin) => {
            const found = evidence.steps.find(({ traceId, step }) => traceId === pin.traceId && step.id === pin.stepId);
            const note = { sessionId, name: 'note', traceId: pin.traceId, stepId: pin.stepId } as const;
            return (
              <li key={`${pin.traceId} ${pin.stepId}`} class="stack incident-item">
                <div class="row">
                  {found ? (
                    <>
                      <a
                        class="grow incident-step"
                        href={replayUrl(sessionId, { turn: pin.traceId, step: pin.stepId })}
                      >
                        <StepLabel step={found.step} />
                      </a>
                      <span class="muted small number">
                        {replay.turn(found.turnNumber)} · {formatTime(found.step.startedAt)}
                      </span>
                    </>
                  ) : (
                    <p class="grow muted">{t.stepGone}</p>
                  )}
                  <Unpin incidentId={id} note={note} />
                </div>
                {found && (
                  <Facts
                    items={stepFacts(found.step).map(([name, text]) => [
                      name,
                      <LongText key={name} text={text} foldAt={300} />,
                    ])}
                  />
                )}
                <SavedField field={note} href={incidentUrl(id)} />
              </li>
            );
          })}
        </ol>
      )}
    </Card>
  );
}

import { Lightbulb } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { sentences } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { Cause, Suggestion } from '../ui/api-types.ts';
import { Badge } from '../ui/badge.tsx';
import { Button } from '../ui/button.tsx';
import { Card } from '../ui/layout.tsx';
import { Notice } from '../ui/states.tsx';
import { replayUrl } from '../ui/urls.ts';
import { useAction } from '../ui/use-api.ts';
import { CAUSES, causes } from './causes.ts';
import { incidentCalls, inTurn } from './incident-api.ts';
import type { IncidentPartProps } from './pinned-steps.tsx';
import { t } from './strings.ts';

function groundsOf({ basis }: Suggestion): string {
  return basis === 'allowed' || basis === 'would_block' ? t.basis[basis] : t.fromFinding(words.finding[basis]);
}

export function CausePicker({ incident, evidence: { suggestion } }: IncidentPartProps): JSX.Element {
  const [picked, setPicked] = useState<Cause | null>(null);
  const choose = useAction((cause: Cause | null) => {
    setPicked(cause);
    return inTurn(() => incidentCalls.change(incident.id, { cause }));
  });
  const shown = choose.busy ? picked : incident.cause;
  const clear = (
    <Button small variant="ghost" disabled={shown === null} onClick={() => choose.run(null)}>
      {t.clearCause}
    </Button>
  );
  return (
    <Card title={t.cause} description={t.causeHint} actions={clear}>
      <div class="stack">
        <fieldset class="cause-choices" aria-label={t.cause}>
          {CAUSES.map((cause) => (
            <label key={cause}>
              <input type="radio" name="cause" checked={cause === shown} onChange={() => choose.run(cause)} />
              <span class="row">
                <strong>{causes[cause].name}</strong>
                {cause === suggestion?.cause && (
                  <Badge tone="accent" icon={Lightbulb}>
                    {t.suggested}
                  </Badge>
                )}
              </span>
              <span class="muted small">{sentences(causes[cause].meaning, cause === shown && causes[cause].next)}</span>
            </label>
          ))}
        </fieldset>
        {choose.error && <Notice tone="deny">{choose.error.message}</Notice>}
        {suggestion && (
          <Notice icon={Lightbulb}>
            {groundsOf(suggestion)}{' '}
            <a href={replayUrl(incident.sessionId, { turn: suggestion.traceId, step: suggestion.stepId })}>
              {t.seeStep}
            </a>
          </Notice>
        )}
      </div>
    </Card>
  );
}

import type { JSX } from 'preact';
import { language } from '../i18n/language.ts';
import { t as detail } from '../replay/detail/strings.ts';
import { t as replay } from '../replay/strings.ts';
import { FindingBadge } from '../ui/badge.tsx';
import { explainFinding } from '../ui/explain-finding.ts';
import { FindingSource } from '../ui/finding-source.tsx';
import { Card } from '../ui/layout.tsx';
import { originAddress } from '../ui/origin-address.ts';
import { TraceText } from '../ui/trace-text.tsx';
import { replayUrl } from '../ui/urls.ts';
import type { IncidentPartProps } from './pinned-steps.tsx';
import { t } from './strings.ts';

export function IncidentFindings({ incident, evidence: { findings } }: IncidentPartProps): JSX.Element {
  return (
    <Card title={t.findings} flush>
      {findings.length === 0 ? (
        <p class="incident-item muted">{detail.noFindingsHint}</p>
      ) : (
        <ul class="incident-list">
          {findings.map(({ traceId, turnNumber, finding }, index) => {
            const { what, next } = explainFinding(finding, language.value);
            return (
              <li key={index} class="stack incident-item">
                <div class="row">
                  <span class="grow">
                    <FindingBadge kind={finding.kind} />
                  </span>
                  <a class="small" href={replayUrl(incident.sessionId, { turn: traceId, step: finding.stepIds[0] })}>
                    {replay.turn(turnNumber)}
                  </a>
                </div>
                <p>
                  <TraceText text={what} /> <span class="muted">{next}</span>
                </p>
                <FindingSource
                  finding={finding}
                  traceId={traceId}
                  linkTo={(...places) => ({ href: replayUrl(incident.sessionId, originAddress(...places)) })}
                />
              </li>
            );
          })}
        </ul>
      )}
    </Card>
  );
}

import './incidents.css';
import { FlaskConical, Play, SearchX, Trash } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLocation } from 'preact-iso';
import { formatDateTime } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { PageProps } from '../shell/declarations.ts';
import { RequestError } from '../ui/api.ts';
import type { Incident } from '../ui/api-types.ts';
import { LinkButton } from '../ui/button.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { TraceText } from '../ui/trace-text.tsx';
import { pageUrl, replayUrl } from '../ui/urls.ts';
import { useLoad } from '../ui/use-load.ts';
import { CausePicker } from './cause-picker.tsx';
import { ConfirmButton } from './confirm-button.tsx';
import { discard, edits } from './editing/edits.ts';
import { SavedField } from './editing/saved-field.tsx';
import { ExportMenu } from './export-menu.tsx';
import { incidentApi, incidentCalls, incidentOf, incidentUrl, inTurn } from './incident-api.ts';
import { IncidentFindings } from './incident-findings.tsx';
import { IncidentFixes } from './incident-fixes.tsx';
import { PinnedSteps } from './pinned-steps.tsx';
import { t } from './strings.ts';

export function IncidentPage({ params: { id = '' } }: PageProps): JSX.Element {
  const load = useLoad(id, () => inTurn(() => incidentCalls.get(id)));
  if (load.data) return <WriteUp key={id} loaded={load.data} />;
  return (
    <Page title={t.incident}>
      {load.error instanceof RequestError && load.error.status === 404 ? (
        <Empty title={t.notFound} icon={SearchX}>
          <p>{t.notFoundHint}</p>
          <LinkButton href={pageUrl('incidents')}>{t.showAll}</LinkButton>
        </Empty>
      ) : (
        <Loaded load={load}>{() => null}</Loaded>
      )}
    </Page>
  );
}

function WriteUp({ loaded }: { loaded: Incident }): JSX.Element {
  const incident = incidentOf(loaded.sessionId) ?? loaded;
  const { id, sessionId, pins } = incident;
  const pinned = pins.map(({ traceId, stepId }) => traceId + stepId).join();
  const evidence = useLoad(id, (abort) => incidentApi.evidence(id, abort), pinned);
  return (
    <Page
      title={incident.title || t.untitled}
      description={
        <>
          {t.opened(formatDateTime(incident.createdAt), incident.createdBy)} ·{' '}
          <code>
            <TraceText text={sessionId} inert />
          </code>
        </>
      }
      actions={<Actions incident={incident} />}
    >
      <Loaded load={evidence}>
        {(data) => {
          const part = { incident, evidence: data };
          return (
            <div class="incident-columns">
              <div class="stack">
                <Card title={t.writeUp} description={t.writeUpHint}>
                  <div class="stack">
                    {(['title', 'summary', 'remedy'] as const).map((name) => (
                      <SavedField key={name} field={{ sessionId, name }} href={incidentUrl(id)} />
                    ))}
                  </div>
                </Card>
                <PinnedSteps {...part} />
              </div>
              <div class="stack">
                <CausePicker {...part} />
                <IncidentFixes session={sessionId} />
                <IncidentFindings {...part} />
              </div>
            </div>
          );
        }}
      </Loaded>
    </Page>
  );
}

function Actions({ incident }: { incident: Incident }): JSX.Element {
  const { sessionId, pins } = incident;
  const { route } = useLocation();
  async function remove(): Promise<void> {
    await incidentCalls.delete(incident);
    for (const { field } of edits.all()) if (field.sessionId === sessionId) discard(field);
    route(pageUrl('incidents'), true);
  }
  return (
    <>
      <LinkButton icon={Play} href={replayUrl(sessionId, { turn: pins[0]?.traceId, step: pins[0]?.stepId })}>
        {t.replay}
      </LinkButton>
      <LinkButton icon={FlaskConical} href={pageUrl('policies/backtest', { session: sessionId })}>
        {t.backtest}
      </LinkButton>
      <ExportMenu sessionId={sessionId} />
      <ConfirmButton
        variant="ghost"
        icon={Trash}
        label={t.deleteIncident}
        question={t.deleteTitle}
        warning={t.deleteWarning}
        verb={words.delete}
        onConfirm={() => inTurn(remove)}
      />
    </>
  );
}

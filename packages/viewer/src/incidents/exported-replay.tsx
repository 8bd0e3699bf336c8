import '../shell/header.css';
import { Pin } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Language } from '../i18n/language.ts';
import { createFragmentAddress } from '../replay/address.ts';
import { locate } from '../replay/model/locate.ts';
import { originsOfTurn, type SessionOrigins } from '../replay/model/origin-links.ts';
import { Player } from '../replay/model/player.ts';
import { buildRecording } from '../replay/model/recording.ts';
import type { SpanExport } from '../replay/model/span-tree.ts';
import { Replay } from '../replay/replay.tsx';
import { type ReplayServices, useReplay } from '../replay/replay-context.ts';
import { StepLink } from '../replay/step-label.tsx';
import { t } from '../replay/strings.ts';
import type { Cause, Turn } from '../ui/api-types.ts';
import { Badge } from '../ui/badge.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Logo } from '../ui/logo.tsx';
import { PreferenceSwitches } from '../ui/preference-switches.tsx';
import { Empty, Notice } from '../ui/states.tsx';
import { TraceText } from '../ui/trace-text.tsx';
import { AuthoredText } from './authored-text.tsx';
import { causes } from './causes.ts';

interface ExportedIncident {
  title: string;
  cause: Cause | null;
  summary: string;
  remedy?: string;
  pins: { traceId: string; stepId: string; note: string }[];
}

/** What an exported file holds in its `navlog-data` element. */
export interface ExportedSession {
  id: string;
  /** Whole, and with messages. */
  turns: Turn[];
  /** Both by trace id. A turn with no call has no origins. */
  spans: Record<string, SpanExport>;
  origins: SessionOrigins;
  language: Language;
  incident?: ExportedIncident;
}

function servicesFor({ turns, spans, origins, incident }: ExportedSession): ReplayServices {
  const recording = buildRecording(turns);
  const pins = incident?.pins ?? [];
  const address = createFragmentAddress({ turn: pins[0]?.traceId, step: pins[0]?.stepId });
  return {
    player: new Player(recording, locate(recording, address.query.peek())),
    address,
    source: {
      wholeTurn: async (turn) => turn,
      modelCall: async ({ steps }, stepId) => steps.find(({ id }) => id === stepId),
      spans: async ({ traceId }) => spans[traceId] ?? {},
      origins: async (traceId) => originsOfTurn(origins, traceId),
      sessionOrigins: async () => origins,
    },
    stepExtras: ({ chapter, step }) =>
      pins
        .filter(({ traceId, stepId }) => traceId === chapter.turn.traceId && stepId === step.id)
        .map(
          ({ note }, index) =>
            note && (
              <Notice key={index} tone="accent" icon={Pin}>
                <AuthoredText text={note} />
              </Notice>
            ),
        ),
  };
}

export function ExportedReplay({ session }: { session: ExportedSession }): JSX.Element {
  const [services] = useState(() => session.turns.length > 0 && servicesFor(session));
  return (
    <>
      <header class="shell-header">
        <span class="shell-brand">
          <Logo />
          Navlog
        </span>
        <div class="shell-tools">
          <PreferenceSwitches />
        </div>
      </header>
      <main>
        {services ? (
          <Replay sessionId={session.id} services={services}>
            {session.incident && <Incident incident={session.incident} />}
          </Replay>
        ) : (
          <Page title={t.session}>
            <Empty title={t.notFound} />
          </Page>
        )}
      </main>
    </>
  );
}

function Incident({ incident: { title, cause, summary, remedy, pins } }: { incident: ExportedIncident }): JSX.Element {
  const { byTraceId } = useReplay().player.recording.value;
  const frames = pins.flatMap(({ traceId, stepId }) => byTraceId.get(traceId)?.byStepId.get(stepId) ?? []);
  return (
    <Card>
      <div class="stack">
        <div class="row">
          <Badge tone="deny">{t.incident}</Badge>
          <h2>
            <TraceText text={title} />
          </h2>
          {cause && (
            <Badge outline title={causes[cause].meaning}>
              {causes[cause].name}
            </Badge>
          )}
        </div>
        {summary && <AuthoredText text={summary} />}
        {remedy && (
          <section>
            <h3>{causes.remedy}</h3>
            <AuthoredText text={remedy} />
          </section>
        )}
        {frames.length > 0 && (
          <div class="row">
            <span class="muted small">{t.pins}</span>
            {frames.map((frame) => (
              <StepLink key={frame.index} frame={frame} />
            ))}
          </div>
        )}
      </div>
    </Card>
  );
}

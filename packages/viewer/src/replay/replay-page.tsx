import { ArrowLeft, ChevronDown, ChevronUp, SearchX } from 'lucide-preact';
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { useLocation } from 'preact-iso';
import { words } from '../i18n/words.ts';
import type { PageProps } from '../shell/declarations.ts';
import { Slot } from '../shell/slot.tsx';
import { api, RequestError } from '../ui/api.ts';
import type { Turn } from '../ui/api-types.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { Page } from '../ui/layout.tsx';
import { Empty, ErrorState, Loading, Notice } from '../ui/states.tsx';
import { pageUrl, zoneInAddress } from '../ui/urls.ts';
import { useApi } from '../ui/use-api.ts';
import { useDisplayNames } from '../ui/use-display-names.ts';
import { useQuery } from '../ui/use-query.ts';
import { usePageZone } from '../ui/zoned-period.ts';
import { createApiSource } from './api-source.ts';
import { lastList, neighbourOf } from './last-list.ts';
import { locate, type Place } from './model/locate.ts';
import { Player } from './model/player.ts';
import { buildRecording } from './model/recording.ts';
import { Replay } from './replay.tsx';
import { type ReplayServices, useReplay } from './replay-context.ts';
import { StepExtras, useRecording } from './step-extras.tsx';
import { t } from './strings.ts';
import { usePageAddress } from './use-page-address.ts';
import { type SessionLoad, useSession } from './use-session.ts';

/** Opens as soon as the linked turn has arrived, while later pages go on loading. */
export function ReplayPage({ params: { id = '' } }: PageProps): JSX.Element {
  const [query] = useQuery();
  const [link] = useState(query);
  const { turn, find } = link;
  usePageZone();
  useDisplayNames();
  const session = useSession(id, turn);
  const search = useApi(api['search-echo'].$get, find ? { query: { q: find } } : null);
  const { turns, complete, error, refresh } = session;

  if ((error instanceof RequestError && error.status === 404) || (complete && turns.length === 0)) {
    return (
      <Page title={t.session}>
        <Empty title={t.notFound} icon={SearchX}>
          <p>{t.notFoundHint}</p>
          <LinkButton href={pageUrl('sessions')}>{t.sessions}</LinkButton>
        </Empty>
      </Page>
    );
  }
  const isReady = !search.loading && (complete || turns.some(({ traceId }) => traceId === (turn ?? traceId)));
  if (isReady) return <LiveReplay session={session} opening={{ ...link, search: search.data }} />;
  return error ? (
    <Page title={t.session}>
      <ErrorState error={error} onRetry={refresh} />
    </Page>
  ) : (
    <Loading />
  );
}

function LiveReplay({ session, opening }: { session: SessionLoad; opening: Place }): JSX.Element {
  const { turns, complete, error, refresh } = session;
  const { sessionId } = turns[0] as Turn;
  const { route } = useLocation();
  const recording = useMemo(() => buildRecording(turns), [turns]);
  const address = usePageAddress(sessionId);
  const [services] = useState(
    (): ReplayServices => ({
      player: new Player(recording, locate(recording, opening)),
      source: createApiSource(sessionId),
      address,
      stepExtras: ({ chapter, step }) => (
        <StepExtras>
          <Slot name="stepDetail" props={{ sessionId, turn: chapter.turn, step }} />
        </StepExtras>
      ),
    }),
  );
  const [isLinkBroken] = useState(
    () => opening.step && !recording.byTraceId.get(opening.turn ?? '')?.byStepId.has(opening.step),
  );
  useRecording(services.player, recording, complete);

  const [previous, next] = [neighbourOf(sessionId, -1), neighbourOf(sessionId, 1)];
  const shortcuts = [
    { name: 'previousSession' as const, keys: ['k'], icon: ChevronUp, url: previous },
    { name: 'nextSession' as const, keys: ['j'], icon: ChevronDown, url: next },
  ].map((move) => ({ ...move, run: () => move.url && route(move.url, true) }));

  return (
    <Replay
      sessionId={sessionId}
      services={services}
      shortcuts={shortcuts}
      isLoading={!complete}
      back={
        <LinkButton
          icon={ArrowLeft}
          label={t.sessions}
          href={lastList.value?.url ?? pageUrl('sessions', { tz: zoneInAddress() })}
        />
      }
      actions={
        <>
          {!complete && !error && (
            <span class="muted small" role="status">
              {t.loadingTurns}
            </span>
          )}
          <HeaderSlot sessionId={sessionId} turns={turns} />
          {(previous || next) && (
            <span class="wide-only">
              {shortcuts.map(({ name, icon, url, run }) => (
                <Button key={name} variant="ghost" icon={icon} label={t.shortcut[name]} disabled={!url} onClick={run} />
              ))}
            </span>
          )}
        </>
      }
    >
      {isLinkBroken && <Notice>{t.stepNotFound}</Notice>}
      {error && (
        <Notice tone="deny">
          {t.stale(error.message)}{' '}
          <button type="button" class="link" onClick={refresh}>
            {words.retry}
          </button>
        </Notice>
      )}
    </Replay>
  );
}

function HeaderSlot({ sessionId, turns }: { sessionId: string; turns: Turn[] }): JSX.Element {
  const { chapter, step } = useReplay().player.frame.value;
  return <Slot name="replayHeader" props={{ sessionId, turns, current: { turn: chapter.turn, step } }} />;
}

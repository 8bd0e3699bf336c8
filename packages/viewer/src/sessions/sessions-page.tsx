import './sessions-page.css';
import { SearchX, Upload } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { words } from '../i18n/words.ts';
import { lastList } from '../replay/last-list.ts';
import { STEP_FILTERS } from '../replay/model/locate.ts';
import { can } from '../shell/me.ts';
import { RequestError } from '../ui/api.ts';
import type { SessionQuery, SessionSummary } from '../ui/api-types.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { IgnoredParameters } from '../ui/ignored-parameters.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Empty, ErrorState, Loading, Notice, Stale } from '../ui/states.tsx';
import { t as shared } from '../ui/strings.ts';
import { useTurnFilter } from '../ui/turn-filter.ts';
import { pageUrl, replayUrl } from '../ui/urls.ts';
import { useDisplayNames } from '../ui/use-display-names.ts';
import { liveConnected, useLive } from '../ui/use-live.ts';
import { useQuery } from '../ui/use-query.ts';
import { isReversed, OWN_ZONE, useZone } from '../ui/zoned-period.ts';
import { NoSessions } from './no-sessions.tsx';
import { SessionRows } from './session-rows.tsx';
import { t } from './strings.ts';
import { Toolbar } from './toolbar.tsx';
import { useImport } from './use-import.tsx';
import { type SessionListLoad, useSessionList } from './use-session-list.ts';

export function SessionsPage(): JSX.Element {
  const [{ q, sort }] = useQuery();
  const tz = useZone();
  const [filter] = useTurnFilter();
  const isNarrowed = Boolean(q) || Object.keys(filter).length > 0;
  const isSwapped = isReversed(filter, tz);
  const period = isSwapped && { from: filter.to, to: filter.from };
  const list = useSessionList({ ...filter, ...period, tz, q, sort: sort as SessionQuery['sort'] });
  const { data, error, loading, reload, more } = list;
  const importer = useImport(reload);
  useLive(reload);
  useDisplayNames();

  const stepFilter = Object.fromEntries(STEP_FILTERS.map((name) => [name, filter[name]]));
  const urlOf = ({ id, match }: SessionSummary): string =>
    replayUrl(id, isNarrowed ? { turn: match.traceId, find: q, ...stepFilter } : {});
  useEffect(() => {
    const sessions = data?.sessions.map((session) => ({ id: session.id, url: urlOf(session) })) ?? [];
    lastList.value = { url: location.pathname + location.search, sessions };
  }, [data]);

  function content(): JSX.Element {
    // The same address would be refused again.
    if (!data && error instanceof RequestError && error.status === 400)
      return (
        <div role="alert">
          <Empty title={t.badAddress} icon={SearchX}>
            <p>{error.message}</p>
            <LinkButton href={pageUrl('sessions')}>{t.clear}</LinkButton>
          </Empty>
        </div>
      );
    if (!data) return error ? <ErrorState error={error} onRetry={reload} /> : <Loading />;
    if (data.sessions.length > 0) return <SessionRows sessions={data.sessions} sort={sort} urlOf={urlOf} />;
    if (!isNarrowed) return <NoSessions onChooseFile={importer.chooseFile} />;
    if (loading) return <Loading />;
    return (
      <Empty title={t.noMatch} icon={SearchX}>
        {q && <p>{t.noMatchHint}</p>}
        <LinkButton href={pageUrl('sessions')}>{t.clear}</LinkButton>
      </Empty>
    );
  }

  return (
    <Page
      title={t.title}
      description={
        <span role="status">
          {describeCount(list)}
          {tz !== OWN_ZONE && ` · ${shared.inZone(tz)}`}
        </span>
      }
      actions={
        <>
          <span class="live-light" data-on={liveConnected.value}>
            {liveConnected.value ? t.live : t.offline}
          </span>
          {can('ingest') && <Button variant="ghost" icon={Upload} label={t.import} onClick={importer.chooseFile} />}
        </>
      }
    >
      <Toolbar />
      <IgnoredParameters own={['q', 'sort']} />
      {isSwapped && <Notice>{t.swapped}</Notice>}
      {data && data.rankedIn.length > 1 && <Notice>{t.rankedApart(data.rankedIn)}</Notice>}
      {importer.status}
      {data && error && <Stale error={error} onRetry={reload} />}
      <div aria-busy={loading}>
        <Card flush>{content()}</Card>
      </div>
      {more.error && <Notice tone="deny">{more.error.message}</Notice>}
      {data?.nextCursor && (
        <div class="sessions-more">
          <Button disabled={more.busy || loading} onClick={more.run}>
            {words.loadMore}
          </Button>
        </div>
      )}
    </Page>
  );
}

function describeCount({ data, count }: SessionListLoad): string {
  if (count) return t.count(count.total) + (count.expired > 0 ? ` · ${t.expired(count.expired)}` : '');
  // A non-breaking space holds the line's height.
  if (!data) return '\u00a0';
  return data.nextCursor ? t.atLeast(data.sessions.length) : t.count(data.sessions.length);
}

import './incidents.css';
import { SearchX, Siren } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatDateTime, formatExact, formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { t as replay } from '../replay/strings.ts';
import type { Incident, IncidentList, IncidentQuery } from '../ui/api-types.ts';
import { Badge } from '../ui/badge.tsx';
import { Button, LinkButton } from '../ui/button.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { SearchBox } from '../ui/search-box.tsx';
import { Empty, Loaded, Notice } from '../ui/states.tsx';
import { Segmented } from '../ui/tabs.tsx';
import { TraceText } from '../ui/trace-text.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useAction } from '../ui/use-api.ts';
import { useLoad } from '../ui/use-load.ts';
import { useQuery } from '../ui/use-query.ts';
import { useKept } from '../ui/visit.ts';
import { CAUSES, causes } from './causes.ts';
import { incidentApi, incidentUrl } from './incident-api.ts';
import { t } from './strings.ts';

/** More than a row can show. */
const EXCERPT_CHARS = 400;

/** The way back reads as many pages as were open, afresh, since the person has probably changed one of their incidents. */
async function readPages(query: IncidentQuery, count: number, abort: AbortSignal): Promise<IncidentList> {
  const page = await incidentApi.list(query, abort);
  if (count === 1 || page.nextCursor === null) return page;
  const rest = await readPages({ ...query, cursor: page.nextCursor }, count - 1, abort);
  return { ...rest, incidents: [...page.incidents, ...rest.incidents] };
}

export function LibraryPage(): JSX.Element {
  const [{ q = '', cause = '' }, setQuery] = useQuery();
  const query = { q, cause: cause as IncidentQuery['cause'] };
  const [pageCount, setPageCount] = useKept('pages', 1);
  const list = useLoad('incidents', (abort) => readPages(query, pageCount, abort), `${cause} ${q}`);
  const options = [...CAUSES, 'unclassified' as const].map((value) => ({
    value,
    label: `${causes[value].name} ${list.data ? formatNumber(list.data.counts[value]) : ''}`,
  }));
  return (
    <Page title={t.incidents} description={t.libraryHint}>
      <div class="row">
        <SearchBox label={t.search} value={q} onSearch={(text) => setQuery({ q: text }, { replace: true })} />
        <Segmented
          label={t.cause}
          options={[{ value: '', label: t.all }, ...options]}
          value={cause}
          onChange={(value) => setQuery({ cause: value })}
        />
      </div>
      <Card flush>
        <Loaded load={list}>
          {(page) => {
            if (page.incidents.length > 0)
              return (
                <Rows
                  key={`${list.loading} ${cause} ${q}`}
                  first={page}
                  query={query}
                  onMore={() => setPageCount((count) => count + 1)}
                />
              );
            return q || cause ? (
              <Empty title={t.noMatch} icon={SearchX}>
                <LinkButton href={pageUrl('incidents')}>{t.showAll}</LinkButton>
              </Empty>
            ) : (
              <Empty title={t.none} icon={Siren}>
                <p>{t.noneHint}</p>
                <LinkButton href={pageUrl('sessions')}>{replay.sessions}</LinkButton>
              </Empty>
            );
          }}
        </Loaded>
      </Card>
    </Page>
  );
}

function Rows({
  first,
  query,
  onMore,
}: {
  first: IncidentList;
  query: IncidentQuery;
  onMore: () => void;
}): JSX.Element {
  const [later, setLater] = useState<IncidentList[]>([]);
  const cursor = (later.at(-1) ?? first).nextCursor ?? undefined;
  const more = useAction(async () => {
    setLater([...later, await incidentApi.list({ ...query, cursor })]);
    onMore();
  });
  return (
    <>
      <ul class="incident-list" aria-label={t.incidents}>
        {[first, ...later].flatMap(({ incidents }) =>
          incidents.map((incident) => <Row key={incident.id} incident={incident} />),
        )}
      </ul>
      {cursor && (
        <div class="row incident-item">
          <Button disabled={more.busy} onClick={more.run}>
            {words.loadMore}
          </Button>
          {more.error && <Notice tone="deny">{more.error.message}</Notice>}
        </div>
      )}
    </>
  );
}

function Row({ incident: { id, title, cause, summary, pins, createdAt } }: { incident: Incident }): JSX.Element {
  const excerpt = summary || pins.find(({ note }) => note)?.note;
  return (
    <li>
      <a class="incident-item incident-row" href={incidentUrl(id)}>
        <div>
          <p class="truncate incident-row-title">
            <TraceText text={title || t.untitled} inert />
          </p>
          {excerpt && (
            <p class="truncate muted small">
              <TraceText text={excerpt.slice(0, EXCERPT_CHARS)} inert />
            </p>
          )}
        </div>
        <span>
          <Badge tone={cause ? 'accent' : 'neutral'} outline={!cause}>
            {causes[cause ?? 'unclassified'].name}
          </Badge>
        </span>
        <span class="muted small wide-only">{t.pinCount(pins.length)}</span>
        <time class="muted small number" dateTime={createdAt} title={formatExact(createdAt)}>
          {formatDateTime(createdAt)}
        </time>
      </a>
    </li>
  );
}

import './approvals.css';
import type { JSX } from 'preact';
import { formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { api } from '../ui/api.ts';
import type { InboxView } from '../ui/api-types.ts';
import { Button } from '../ui/button.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Tabs } from '../ui/tabs.tsx';
import { useDisplayNames } from '../ui/use-display-names.ts';
import { usePolled } from '../ui/use-polled.ts';
import { useQuery } from '../ui/use-query.ts';
import { useKept } from '../ui/visit.ts';
import { RequestRows } from './request-rows.tsx';
import { SignInNotice } from './sign-in-notice.tsx';
import { t } from './strings.ts';
import { counts } from './waiting-badge.tsx';

const VIEWS: InboxView[] = ['waiting', 'reviews', 'history'];
const PAGE_ITEMS = 50;
const MAX_ITEMS = 1000;

export function Inbox(): JSX.Element {
  const [query, setQuery] = useQuery();
  useDisplayNames();
  const view = VIEWS.find((name) => name === query.view) ?? 'waiting';
  const labelOf = (name: InboxView): string =>
    name === 'history' || !counts.value[name] ? t.view[name] : `${t.view[name]} (${formatNumber(counts.value[name])})`;
  return (
    <div class="approvals">
      <Page title={t.title} description={t.description}>
        <SignInNotice />
        <Tabs
          label={t.title}
          options={VIEWS.map((value) => ({ value, label: labelOf(value) }))}
          value={view}
          onChange={(name) => setQuery({ view: name === 'waiting' ? undefined : name })}
        >
          <Requests view={view} />
        </Tabs>
      </Page>
    </div>
  );
}

function Requests({ view }: { view: InboxView }): JSX.Element {
  const [limit, setLimit] = useKept(`limit ${view}`, PAGE_ITEMS);
  const page = usePolled(api.approvals.$get, { query: { view, limit } });
  return (
    <div class="stack">
      <Loaded load={page}>
        {({ items, nextCursor }) => (
          <>
            <Card flush>
              {items.length > 0 ? (
                <RequestRows label={t.view[view]} items={items} />
              ) : (
                <Empty title={t.empty[view]}>
                  <p>{t.emptyHint[view]}</p>
                </Empty>
              )}
            </Card>
            {nextCursor && limit < MAX_ITEMS && (
              <Button onClick={() => setLimit((old) => Math.min(MAX_ITEMS, old * 2))}>{words.loadMore}</Button>
            )}
            {nextCursor && items.length === MAX_ITEMS && <p class="muted">{t.tooMany}</p>}
          </>
        )}
      </Loaded>
    </div>
  );
}

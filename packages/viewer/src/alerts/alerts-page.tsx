import { isLimited } from '../ui/reach.ts';
import './alerts-page.css';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { words } from '../i18n/words.ts';
import { api } from '../ui/api.ts';
import { Button } from '../ui/button.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { usePolled } from '../ui/use-polled.ts';
import { AlertList } from './alert-list.tsx';
import { ChannelList } from './channel-list.tsx';
import { DigestList } from './digest-list.tsx';
import { RuleList } from './rule-list.tsx';
import { t } from './strings.ts';

const PAGE_ALERTS = 25;
const MAX_ALERTS = 1000;

export function AlertsPage(): JSX.Element {
  const load = usePolled(api.alerts.status.$get, {});
  return (
    <Page title={t.title} description={t.description}>
      {isLimited('dashboard') && <Notice quiet>{t.onlyYours}</Notice>}
      <Loaded load={load}>
        {(status) => (
          <div class="alerts">
            <div class="alerts-firing">
              <Card title={t.firingNow} flush>
                <AlertList label={t.firingNow} alerts={status.firing} rules={status.rules} empty={t.nothingFiring} />
              </Card>
            </div>
            <div class="alerts-setup">
              <Card title={t.rules} flush>
                <RuleList status={status} />
              </Card>
              <Card title={t.digests} flush>
                <DigestList digests={status.digests} />
              </Card>
              <Card title={t.channels} flush>
                <ChannelList channels={status.channels} />
              </Card>
            </div>
            <History firing={status.firing.length} />
          </div>
        )}
      </Loaded>
    </Page>
  );
}

function History({ firing }: { firing: number }): JSX.Element {
  const [wanted, setWanted] = useState(PAGE_ALERTS);
  const limit = Math.min(MAX_ALERTS, wanted + firing);
  const load = usePolled(api.alerts.$get, { query: { limit } });
  const hasMore = Boolean(load.data?.nextCursor);
  return (
    <div class="alerts-history">
      <Card title={t.history} flush>
        <Loaded load={load.data ? { ...load, error: undefined } : load}>
          {({ alerts }) => (
            <AlertList label={t.history} alerts={alerts.filter(({ resolvedAt }) => resolvedAt)} empty={t.noHistory} />
          )}
        </Loaded>
      </Card>
      {hasMore && limit < MAX_ALERTS && <Button onClick={() => setWanted(wanted * 2)}>{words.loadMore}</Button>}
      {hasMore && limit === MAX_ALERTS && <p class="muted">{t.tooMany}</p>}
    </div>
  );
}

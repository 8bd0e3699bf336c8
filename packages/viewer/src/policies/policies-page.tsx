import { FlaskConical } from 'lucide-preact';
import type { JSX } from 'preact';
import { api } from '../ui/api.ts';
import { LinkButton } from '../ui/button.tsx';
import { Page } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useApi } from '../ui/use-api.ts';
import { ManagedList } from './managed/managed-list.tsx';
import { PauseList } from './pauses/pause-list.tsx';
import { useRunningAgents } from './running/following.ts';
import { RunningList } from './running/running-list.tsx';
import { LoadedVersions } from './versions/loaded-versions.tsx';
import { t } from './versions/strings.ts';

export function PoliciesPage(): JSX.Element {
  const list = useApi(api.policies.$get, {});
  const running = useRunningAgents();
  const backtest = list.data?.versions[0] && (
    <LinkButton variant="primary" icon={FlaskConical} href={pageUrl('policies/backtest')}>
      {t.backtest}
    </LinkButton>
  );
  return (
    <Page title={t.title} description={t.description} actions={backtest}>
      <ManagedList running={running.data} />
      <RunningList running={running} />
      <PauseList />
      <Loaded load={list}>{(loaded) => <LoadedVersions {...loaded} />}</Loaded>
    </Page>
  );
}

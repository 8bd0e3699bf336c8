import { ArrowLeft } from 'lucide-preact';
import type { JSX } from 'preact';
import { isOffered, me } from '../shell/me.ts';
import { LinkButton } from '../ui/button.tsx';
import { Page } from '../ui/layout.tsx';
import { Loaded, Notice } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useLoad } from '../ui/use-load.ts';
import { useQuery } from '../ui/use-query.ts';
import { currentDraft, pageCandidate } from './backtest/draft.ts';
import { KeptEdits } from './backtest/kept-edits.tsx';
import { loadStart, queryOf } from './backtest/load-start.ts';
import { t } from './backtest/strings.ts';
import { Workbench } from './backtest/workbench.tsx';
import { t as fixWords } from './fixes/strings.ts';
import { PublishCandidate } from './managed/publish-candidate.tsx';

export function BacktestPage(): JSX.Element {
  const [{ session, version, fix }] = useQuery();
  const query = queryOf({ session, version });
  // Each person has a draft of their own.
  const start = useLoad(`${query} ${me.value?.name}`, (abort) => loadStart({ session, version }, abort));
  const actions = (
    <>
      <LinkButton variant="ghost" icon={ArrowLeft} href={pageUrl('policies')}>
        {t.policies}
      </LinkButton>
      {start.data && isOffered('publish') && <PublishCandidate {...start.data} />}
    </>
  );
  return (
    <Page title={t.title} description={t.description} actions={actions}>
      <Loaded load={start}>
        {(loaded) => (
          <>
            {loaded.linked && <KeptEdits linked={loaded.linked} query={query} />}
            {fix && !loaded.fixes.some(({ id }) => id === fix) && <Notice tone="escalate">{fixWords.gone}</Notice>}
            <Workbench
              {...loaded}
              candidate={pageCandidate}
              session={session}
              wanted={currentDraft().begunAt === query ? loaded.fixes.find(({ id }) => id === fix) : undefined}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}

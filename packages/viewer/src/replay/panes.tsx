import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { formatNumber } from '../i18n/format.ts';
import { Badge } from '../ui/badge.tsx';
import { FINDING_LOOK } from '../ui/looks.ts';
import { Tabs } from '../ui/tabs.tsx';
import { useSize } from '../ui/use-size.ts';
import { FindingList } from './detail/findings.tsx';
import { StepDetail } from './detail/step-detail.tsx';
import { PlayheadPane } from './playhead/playhead-pane.tsx';
import { useReplay } from './replay-context.ts';
import { SpanView } from './spans/span-view.tsx';
import { StepList } from './step-list.tsx';
import { t } from './strings.ts';

type Tab = keyof typeof t.tab;

const TWO_COLUMNS_PX = 670;
const THREE_COLUMNS_PX = 1100;

/** The steps, the step at the playhead, and how things stood then. A pane with no room for a column becomes a tab. */
export function Panes(): JSX.Element {
  const { player, address } = useReplay();
  const { chapters } = player.recording.value;
  const [container, { width }] = useSize<HTMLDivElement>();
  const [chosen, setChosen] = useState<Tab>('step');
  const findingCount = useMemo(() => chapters.reduce((sum, { turn }) => sum + turn.findings.length, 0), [chapters]);
  const columns = { steps: width >= TWO_COLUMNS_PX, playhead: width >= THREE_COLUMNS_PX };
  const tabs = (['step', 'steps', 'playhead', 'findings', 'spans'] as const).filter(
    (name) => !((name === 'steps' || name === 'playhead') && columns[name]),
  );
  const tab = tabs.includes(chosen) ? chosen : 'step';
  const showStep = (): void => setChosen('step');
  const query = address.query.value;
  // A value that is followed shows in the step's own pane.
  useLayoutEffect(() => {
    if (query.callStep) showStep();
  }, [query]);
  const options = tabs.map((value) => ({
    value,
    label: (
      <>
        {t.tab[value]}
        {value === 'findings' && findingCount > 0 && (
          <Badge tone={FINDING_LOOK.tone}>{formatNumber(findingCount)}</Badge>
        )}
      </>
    ),
  }));

  return (
    <div ref={container} class="card replay-panes">
      {columns.steps && (
        <div class="replay-steps">
          <StepList />
        </div>
      )}
      {width > 0 && (
        <Tabs label={t.views} options={options} value={tab} onChange={setChosen}>
          {tab === 'step' && <StepDetail />}
          {tab === 'steps' && (
            <div class="replay-steps-tab">
              <StepList onPick={showStep} />
            </div>
          )}
          {tab === 'playhead' && <PlayheadPane />}
          {tab === 'findings' && <FindingList onFollow={showStep} />}
          {tab === 'spans' && <SpanView />}
        </Tabs>
      )}
      {columns.playhead && (
        <section class="replay-playhead" aria-label={t.atPlayhead}>
          <PlayheadPane />
        </section>
      )}
    </div>
  );
}

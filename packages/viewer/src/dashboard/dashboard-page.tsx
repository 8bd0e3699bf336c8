import './dashboard-page.css';
import './print.css';
import { ChartColumnBig, Download, Printer } from 'lucide-preact';
import type { JSX } from 'preact';
import { language } from '../i18n/language.ts';
import { maySee } from '../shell/me.ts';
import { api } from '../ui/api.ts';
import { Button, LinkButton } from '../ui/button.tsx';
import { FilterChips, FilterMenu } from '../ui/filters.tsx';
import { IgnoredParameters } from '../ui/ignored-parameters.tsx';
import { Card, Page } from '../ui/layout.tsx';
import { Empty, ErrorState, Loading, Stale } from '../ui/states.tsx';
import { FILTER_KEYS, type FilterKey, isDimension, useTurnFilter } from '../ui/turn-filter.ts';
import { pageUrl } from '../ui/urls.ts';
import { usePolled } from '../ui/use-polled.ts';
import { PeriodControls } from './period-controls.tsx';
import { Report, ReportContext } from './report.ts';
import { ReportBody } from './report-body.tsx';
import { t } from './strings.ts';
import { MAX_ROWS } from './use-folded.tsx';
import { useBoundsInAddress, usePeriod } from './use-period.ts';

const REFRESH_MS = 60_000;

function describePeriod(report: Report): string {
  const { current, previous, comparison, tz } = report.data;
  const isSameYear = previous.from.slice(0, 4) === current.to.slice(0, 4);
  return [report.range(current), tz, comparison.isFair && t.comparedWith(report.range(previous, !isSameYear))]
    .filter(Boolean)
    .join(' · ');
}

export function DashboardPage(): JSX.Element {
  const [filter, setQuery] = useTurnFilter();
  const [bounds, choose] = usePeriod();
  useBoundsInAddress(bounds);
  const query = { ...filter, ...bounds };
  const { data, error, loading, reload } = usePolled(
    api.dashboard.$get,
    { query: { ...query, limit: MAX_ROWS } },
    REFRESH_MS,
  );

  const report = data && new Report(data, filter, setQuery);
  const keys = FILTER_KEYS.filter((key) => key !== 'from' && key !== 'to');
  const nameOf = (key: FilterKey, value: string): string | undefined => report?.displayName(key, value);

  function content(): JSX.Element {
    if (error && !report)
      return (
        <Card>
          <ErrorState error={error} onRetry={reload} />
          <p class="dash-reset">
            <LinkButton href={pageUrl('dashboard')} variant="ghost">
              {t.reset}
            </LinkButton>
          </p>
        </Card>
      );
    if (!report) return <Loading />;
    const { current, previous } = report.data;
    // The previous period is cut where this one has got to.
    const hasBegun = previous.from < previous.to;
    if (current.turns === 0)
      return (
        <Card>
          <Empty title={hasBegun ? (report.isFiltered ? t.emptyFiltered : t.empty) : t.notBegun} icon={ChartColumnBig}>
            {hasBegun && !report.isFiltered && <p>{t.emptyHint}</p>}
            {bounds.period !== '90d' && <Button onClick={() => choose('90d')}>{t.widen}</Button>}
          </Empty>
        </Card>
      );
    return (
      <ReportContext.Provider value={report}>
        <ReportBody />
      </ReportContext.Provider>
    );
  }

  return (
    <div class="dash">
      <Page
        title={t.title}
        description={report ? describePeriod(report) : '\u00a0'}
        actions={
          <div class="row no-print">
            <PeriodControls />
            <FilterMenu nameOf={nameOf} keys={keys.filter((key) => !isDimension(key) || maySee(key))} />
            <LinkButton
              icon={Download}
              label={t.csv}
              href={api['dashboard.csv'].$url({ query: { ...query, lang: language.value } }).href}
              download="navlog-dashboard.csv"
            />
            <Button icon={Printer} label={t.print} onClick={() => print()} />
          </div>
        }
      >
        <FilterChips nameOf={nameOf} keys={keys} />
        <IgnoredParameters own={['period', 'chart', 'costIn']} />
        {error && report && <Stale error={error} onRetry={reload} />}
        <div class="dash-body" aria-busy={loading}>
          {content()}
        </div>
      </Page>
    </div>
  );
}

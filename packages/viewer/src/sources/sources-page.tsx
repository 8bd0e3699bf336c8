import './sources-page.css';
import { Unplug } from 'lucide-preact';
import type { JSX } from 'preact';
import type { SourceList } from '../ui/api-types.ts';
import { Card, Page } from '../ui/layout.tsx';
import { Empty, Loaded, Notice } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { SourceRow, WithCode } from './source-row.tsx';
import { t } from './strings.ts';
import { useSources } from './use-sources.ts';

export function SourcesPage(): JSX.Element {
  const load = useSources();
  return (
    <Page title={t.title} description={t.description}>
      <Loaded load={load}>{(list) => (list.sources.length > 0 ? <Services {...list} /> : <NoSources />)}</Loaded>
    </Page>
  );
}

function NoSources(): JSX.Element {
  return (
    <Card>
      <Empty title={t.none} icon={Unplug}>
        <p>
          <WithCode text={t.noneHint(location.origin + pageUrl('').slice(0, -1))} />
        </p>
      </Empty>
    </Card>
  );
}

function Services({ sources, withholdsText, isFull }: SourceList): JSX.Element {
  return (
    <>
      {withholdsText && <Notice>{t.withholdsText}</Notice>}
      {isFull && <Notice tone="escalate">{t.full(sources.length)}</Notice>}
      {Array.from(
        Map.groupBy(sources, ({ service }) => service),
        ([service, own]) => (
          <Card key={service} title={service || t.unnamedService} flush>
            <ul class="sources-list">
              {own.map((source) => (
                <SourceRow key={source.scope} source={source} />
              ))}
            </ul>
          </Card>
        ),
      )}
      <p class="muted small">{t.footnote}</p>
    </>
  );
}

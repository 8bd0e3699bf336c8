import { Cable } from 'lucide-preact';
import type { JSX } from 'preact';
import { useSources } from '../sources/use-sources.ts';
import { LinkButton } from '../ui/button.tsx';
import { Empty, Loading } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { t } from './strings.ts';
import { Welcome } from './welcome.tsx';

/** Someone whose agent is already sending needs to learn why it makes no session, and not how to connect it. */
export function NoSessions({ onChooseFile }: { onChooseFile: () => void }): JSX.Element {
  const { data, error } = useSources();
  if (!data && !error) return <Loading />;
  if (!data?.sources.length) return <Welcome onChooseFile={onChooseFile} />;
  return (
    <Empty title={t.arriving} icon={Cable}>
      <p>{t.arrivingHint(data.sources.length)}</p>
      <LinkButton href={pageUrl('sources')}>{t.seeSources}</LinkButton>
    </Empty>
  );
}

import { FlaskConical } from 'lucide-preact';
import type { JSX } from 'preact';
import { FixText } from '../policies/fixes/fix-text.tsx';
import { t } from '../policies/fixes/strings.ts';
import { api } from '../ui/api.ts';
import { LinkButton } from '../ui/button.tsx';
import { Card } from '../ui/layout.tsx';
import { Failed } from '../ui/states.tsx';
import { pageUrl } from '../ui/urls.ts';
import { useApi } from '../ui/use-api.ts';

export function IncidentFixes({ session }: { session: string }): JSX.Element | null {
  const load = useApi(api.sessions[':id'].fixes.$get, { param: { id: session } });
  const { data, error } = load;
  if (!error && !data?.fixes.length) return null;
  return (
    <Card title={t.title} flush>
      <ul class="incident-list">
        {error && (
          <li class="incident-item">
            <Failed load={load} what={t.failed} />
          </li>
        )}
        {data?.fixes.map((fix) => (
          <li key={fix.id} class="stack incident-item">
            <FixText fix={fix} />
            <div>
              <LinkButton
                variant="primary"
                small
                icon={FlaskConical}
                href={pageUrl('policies/backtest', { session, fix: fix.id })}
              >
                {t.tryIt}
              </LinkButton>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

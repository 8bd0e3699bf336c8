import './erasures.css';
import { Eraser } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { api } from '../ui/api.ts';
import { Card, Page } from '../ui/layout.tsx';
import { Empty, Loaded, Notice } from '../ui/states.tsx';
import { useApi } from '../ui/use-api.ts';
import { ErasureForm } from './erasure-form.tsx';
import { JobRow } from './job-row.tsx';
import { t } from './strings.ts';

const POLL_MS = { working: 1000, idle: 10_000 };

export function ErasuresPage(): JSX.Element {
  const list = useApi(api.erasures.$get, {});
  const { jobs = [], missingKeys = [] } = list.data ?? {};
  const pollMs = POLL_MS[list.error || jobs.some(({ endedAt }) => !endedAt) ? 'working' : 'idle'];
  useEffect(() => {
    const timer = list.loading ? undefined : setTimeout(list.reload, pollMs);
    return () => clearTimeout(timer);
  }, [list.loading, pollMs]);

  return (
    <Page title={t.title} description={t.hint}>
      {missingKeys.map((fingerprint) => (
        <Notice key={fingerprint} tone="deny">
          <div class="erasure-key">
            <strong>{t.missingKey(fingerprint)}</strong>
            <p>{t.giveKey}</p>
            <code>navlog key lost {fingerprint}</code>
          </div>
        </Notice>
      ))}
      <Card>
        <ErasureForm disabled={missingKeys.length > 0} onChange={list.reload} />
      </Card>
      <Card title={t.jobs} description={t.jobsHint} flush>
        <Loaded load={list}>
          {() =>
            jobs.length > 0 ? (
              <ul class="erasure-jobs" aria-label={t.jobs}>
                {jobs.map((job) => (
                  <JobRow key={job.id} job={job} />
                ))}
              </ul>
            ) : (
              <Empty title={t.none} icon={Eraser} />
            )
          }
        </Loaded>
      </Card>
    </Page>
  );
}

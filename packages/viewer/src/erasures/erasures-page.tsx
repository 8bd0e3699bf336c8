import { isLimited } from '../ui/reach.ts';
import './erasures.css';
import { Eraser, Lock } from 'lucide-preact';
import type { JSX } from 'preact';
import { api } from '../ui/api.ts';
import { Card, Page } from '../ui/layout.tsx';
import { Empty, Loaded, Notice } from '../ui/states.tsx';
import { usePolled } from '../ui/use-polled.ts';
import { ErasureForm } from './erasure-form.tsx';
import { JobRow } from './job-row.tsx';
import { t } from './strings.ts';

const POLL_MS = { working: 1000, idle: 10_000 };

export function ErasuresPage(): JSX.Element {
  if (!isLimited('admin')) return <Erasures />;
  return (
    <Page title={t.title}>
      <Card>
        <Empty title={t.needsNoLimit} icon={Lock} />
      </Card>
    </Page>
  );
}

function Erasures(): JSX.Element {
  const list = usePolled(
    api.erasures.$get,
    {},
    ({ data, error }) => POLL_MS[error || data?.jobs.some(({ endedAt }) => !endedAt) ? 'working' : 'idle'],
  );
  const { jobs = [], missingKeys = [] } = list.data ?? {};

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

import type { JSX } from 'preact';
import { formatDateTime } from '../../i18n/format.ts';
import { api } from '../../ui/api.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/states.tsx';
import { replayUrl } from '../../ui/urls.ts';
import { useApi } from '../../ui/use-api.ts';
import { useReport } from '../report.ts';
import { t } from './strings.ts';

/** The blocks of one rule that were marked wrong, each leading to its step in the replay. */
export function WrongBlocks({ rule, onClose }: { rule: string; onClose: () => void }): JSX.Element {
  const report = useReport();
  const list = useApi(api['wrong-blocks'].$get, { query: { ...report.filter, rule } });
  return (
    <Dialog title={t.title(report.nameOf('rule', rule))} onClose={onClose}>
      <Loaded load={list}>
        {({ blocks, total }) => (
          <>
            <ul class="stack">
              {blocks.map(({ sessionId, traceId, stepId, startedAt, tool, expired }) => (
                <li key={traceId + stepId} class="row">
                  <span class="number">{formatDateTime(startedAt, report.data.tz)}</span>
                  <span class="grow muted truncate">{report.nameOf('tool', tool)}</span>
                  {expired ? (
                    <span class="muted">{t.expired}</span>
                  ) : (
                    <a class="link" href={replayUrl(sessionId, { turn: traceId, step: stepId })}>
                      {t.open}
                    </a>
                  )}
                </li>
              ))}
            </ul>
            {total > blocks.length && <p class="muted">{t.latest(blocks.length, total)}</p>}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

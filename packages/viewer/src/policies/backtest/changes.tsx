import { ChevronRight, CircleHelp } from 'lucide-preact';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatDateTime, formatNumber } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import type { Change, ChangeKind } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { ExactText } from '../../ui/exact-text.tsx';
import { type Look, OUTCOME_LOOKS } from '../../ui/looks.ts';
import { replayUrl } from '../../ui/urls.ts';
import { t } from './strings.ts';

const OPEN_UP_TO = 3;

export const KIND_LOOKS: Record<ChangeKind, Look> = {
  blocked: OUTCOME_LOOKS.deny,
  escalated: OUTCOME_LOOKS.escalate,
  allowed: OUTCOME_LOOKS.allow,
  undetermined: { tone: 'neutral', icon: CircleHelp },
};

export function Changes({ changes }: { changes: Change[] }): JSX.Element {
  return (
    <div class="changes">
      {changes.map((change, index) => (
        <ChangeGroup key={index} change={change} />
      ))}
    </div>
  );
}

function ChangeGroup({ change }: { change: Change }): JSX.Element {
  const { kind, stage, tool, before, rule, fault, count, examples } = change;
  const [open, setOpen] = useState(count <= OPEN_UP_TO);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <ChevronRight />
        <span class="row grow">
          <Badge {...KIND_LOOKS[kind]}>{t.kind[kind]}</Badge>
          <strong class={tool === null ? undefined : 'mono truncate'}>
            {tool === null ? words.stage[stage] : <ExactText text={tool} inert />}
          </strong>
          <span class="mono truncate">{rule}</span>
          <span class="muted small">
            {t.was({ ...words.outcome, unchecked: t.unchecked, undetermined: t.kind.undetermined }[before])}
          </span>
          {fault && (
            <Badge tone="deny" outline>
              {t.fault}
            </Badge>
          )}
        </span>
        <strong class="number">{formatNumber(count)}</strong>
      </summary>
      {open && (
        <>
          <p class="muted small">
            <ExactText text={examples[0]?.reason ?? ''} inert />
          </p>
          <ul>
            {examples.map(({ sessionId, traceId, stepId, at, preview }) => (
              <li key={traceId + stepId}>
                <a href={replayUrl(sessionId, { turn: traceId, step: stepId })}>
                  <span class="link number">{formatDateTime(at)}</span>
                  <span class="mono grow">{preview ? <ExactText text={preview} inert /> : t.notRecorded}</span>
                </a>
              </li>
            ))}
          </ul>
          {count > examples.length && <p class="muted small">{t.newestOnly(examples.length)}</p>}
        </>
      )}
    </details>
  );
}

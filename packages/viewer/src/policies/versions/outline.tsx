import type { JSX } from 'preact';
import { formatNumber } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import type { PolicyOutline } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { formatWindow } from '../../ui/format-window.ts';
import { OUTCOME_LOOKS } from '../../ui/looks.ts';
import { t } from './strings.ts';

function Limit({ limit }: { limit: PolicyOutline['limits'][number] }): JSX.Element {
  const { id, environment, tools, when, sum, per, windowMs, max, outcome } = limit;
  const most = formatNumber(max, { maximumFractionDigits: 8 });
  return (
    <dd>
      <div class="row">
        <strong class="mono">{id}</strong>
        <Badge {...OUTCOME_LOOKS[outcome]}>{t.whenOver(words.outcome[outcome])}</Badge>
        {environment !== null && <Badge>{environment}</Badge>}
      </div>
      <p class="muted">
        {t.limit(
          tools.join(', ') || t.everyTool,
          sum,
          most,
          t.per[per],
          windowMs === null ? null : formatWindow(windowMs),
        )}{' '}
        {when !== null && (
          <>
            {t.onlyWhen} <code>{when}</code>
          </>
        )}
      </p>
    </dd>
  );
}

/** A version's limits and untrusted sources, which a difference between texts may not show. */
export function Outline({ outline: { limits, untrusted } }: { outline: PolicyOutline }): JSX.Element | null {
  if (limits.length === 0 && !untrusted) return null;
  const kinds = [untrusted?.documents && t.documents, untrusted?.memories && t.memories];
  const sources = [...(untrusted?.tools ?? []), ...kinds.flatMap((kind) => kind || [])];
  return (
    <dl class="policy-outline">
      {limits.length > 0 && <dt>{t.limits}</dt>}
      {limits.map((limit, index) => (
        <Limit key={index} limit={limit} />
      ))}
      {untrusted && (
        <>
          <dt>{t.untrusted}</dt>
          <dd class="row">
            {sources.length > 0 ? sources.map((name) => <Badge key={name}>{name}</Badge>) : t.noUntrusted}
          </dd>
        </>
      )}
    </dl>
  );
}

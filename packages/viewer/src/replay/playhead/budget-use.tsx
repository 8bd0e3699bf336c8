import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatDuration, formatMoney, formatNumber } from '../../i18n/format.ts';
import type { Turn } from '../../ui/api-types.ts';
import { t } from './strings.ts';

const NEARLY_SPENT = 0.8;

function shareOf({ used, limit }: Turn['budget'][number]): number {
  return used >= limit ? 1 : used / limit;
}

/** Shows the limits that are nearly spent, or else the one closest to it, until asked for all. */
export function BudgetUse({ budget }: { budget: Turn['budget'] }): JSX.Element {
  const [showAll, setShowAll] = useState(false);
  const tightest = budget
    .toSorted((a, b) => shareOf(b) - shareOf(a))
    .filter((use, rank) => rank === 0 || shareOf(use) >= NEARLY_SPENT);
  return (
    <section>
      <div class="row">
        <h2 class="grow">
          {t.budget} <span class="muted">{t.budgetNote}</span>
        </h2>
        {tightest.length < budget.length && (
          <button type="button" class="link small" aria-expanded={showAll} onClick={() => setShowAll(!showAll)}>
            {showAll ? t.fewerLimits : t.allLimits(budget.length)}
          </button>
        )}
      </div>
      <ul class="budget small">
        {(showAll ? budget : tightest).map((use, index) => {
          const { scope, name, used, limit, currency } = use;
          const format = (value: number): string =>
            currency ? formatMoney(value, currency) : name === 'time' ? formatDuration(value) : formatNumber(value);
          const share = shareOf(use);
          return (
            <li key={index} data-tone={share === 1 ? 'deny' : share >= NEARLY_SPENT ? 'escalate' : 'neutral'}>
              <span class="truncate grow">
                <span class="muted">{t.scope[scope]}</span>{' '}
                {Object.hasOwn(t.limit, name) ? t.limit[name as keyof typeof t.limit] : name}
              </span>
              {share === 1 && <strong class="toned">{t.reached}</strong>}
              <span class="number">
                {format(used)} <span class="muted">/ {format(limit)}</span>
              </span>
              <span class="budget-bar" style={{ '--share': `${share * 100}%` }} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}

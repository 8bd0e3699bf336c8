import { Bell } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatRelative } from '../i18n/format.ts';
import { language } from '../i18n/language.ts';
import type { AlertStatus } from '../ui/api-types.ts';
import { Empty } from '../ui/states.tsx';
import { ReadingText, StateBadge } from './parts.tsx';
import { t } from './strings.ts';

/** A check this old is worth a mention, since its reading may no longer be true. */
const STALE_MS = 180_000;

const EXAMPLE = `alerts:
  rules:
    - id: many-blocks
      type: count
      where: { outcome: deny }
      at_least: 20
      window: 15m`;

export function RuleList({ status: { rules, firing } }: { status: AlertStatus }): JSX.Element {
  if (rules.length === 0)
    return (
      <Empty title={t.noRules} icon={Bell}>
        <p>{t.noRulesHint}</p>
        <pre class="alerts-example mono">{EXAMPLE}</pre>
      </Empty>
    );
  const firingIds = new Set(firing.map(({ rule }) => rule.id));
  return (
    <ul class="alerts-list" aria-label={t.rules}>
      {rules.map(({ id, name, condition, channels, reading, checkedAt }) => (
        <li key={id}>
          <div class="alerts-heading">
            <h3 class="grow">{name[language.value]}</h3>
            <StateBadge state={firingIds.has(id) ? 'firing' : reading ? 'quiet' : 'unchecked'} />
          </div>
          {reading && (
            <p>
              <ReadingText reading={reading} />
            </p>
          )}
          <p class="muted small">{condition[language.value]}</p>
          <p class="dotted muted small">
            <span>{t.sendsTo(channels)}</span>
            {checkedAt && Date.now() - Date.parse(checkedAt) > STALE_MS && (
              <span>{t.lastChecked(formatRelative(checkedAt))}</span>
            )}
          </p>
        </li>
      ))}
    </ul>
  );
}

import type { JSX } from 'preact';
import { defineStrings } from '../i18n/define-strings.ts';
import { formatNumber } from '../i18n/format.ts';
import { formatWindow } from './format-window.ts';
import './limit-use.css';
import { NamedText } from './named-text.tsx';
import { type Figure, type LimitUse, readLimitUses } from './read-limit-uses.ts';
import { TraceText } from './trace-text.tsx';

interface Figures {
  used: string;
  max: string;
  amount: string;
  per: LimitUse['per'];
  window: string | undefined;
}

const OWNERS = { session: '此会话', user: '此用户', agent: '此智能体' };

const t = defineStrings({
  en: {
    limits: 'Limits',
    use: ({ used, max, amount, per, window }: Figures) =>
      `${used} of ${max} used by this ${per}${window ? ` in ${window}` : ''}, and this call asks for ${amount}`,
    over: (excess: string) => `${excess} over the limit`,
  },
  zh: {
    limits: '限额',
    use: ({ used, max, amount, per, window }: Figures) =>
      `${OWNERS[per]}${window ? `在 ${window}内` : ''}已用 ${used}，限额 ${max}，本次调用需要 ${amount}`,
    over: (excess: string) => `超出限额 ${excess}`,
  },
});

const exactly = (value: Figure): string =>
  typeof value === 'string' ? value : formatNumber(value, { maximumSignificantDigits: 21 });
const windowOf = (ms: Figure): string => (typeof ms === 'string' ? ms : formatWindow(ms));

/** The guard adds exactly, so the noise of a double must not put 0.1 and 0.2 over 0.3. */
function excessOf(used: number, amount: number, max: number): number {
  const digits = 14 - Math.floor(Math.log10(Math.max(used + amount, max, 1e-80)));
  return Number((used + amount - max).toFixed(Math.max(digits, 0)));
}

function Use({ use }: { use: LimitUse }): JSX.Element {
  const { id, per, windowMs } = use;
  const [used, amount, max] = [Number(use.used), Number(use.amount), Number(use.max)];
  const excess = excessOf(used, amount, max);
  const percent = (value: number): string => `${(100 * value) / (Math.max(max, used + amount) || 1)}%`;
  const window = windowMs ? windowOf(windowMs) : undefined;
  const figures = { used: exactly(use.used), max: exactly(use.max), amount: exactly(use.amount), per, window };
  return (
    <li data-tone={excess > 0 ? 'deny' : 'allow'}>
      <div class="row">
        <span class="grow">
          <NamedText of="rule" text={id} />
        </span>
        {excess > 0 && <strong class="toned small">{t.over(exactly(excess))}</strong>}
      </div>
      {Number.isFinite(excess) && (
        <span
          class="limit-use-bar"
          style={{ '--used': percent(used), '--asked': percent(used + amount), '--max': percent(max) }}
        />
      )}
      <p class="small">
        <TraceText text={t.use(figures)} />
      </p>
    </li>
  );
}

/** What a call found used of each limit that covers it. `context` is its verdict's, as JSON text. */
export function LimitUses({ context }: { context: string | null | undefined }): JSX.Element | null {
  const uses = readLimitUses(context);
  if (uses.length === 0) return null;
  return (
    <section class="limit-use">
      <h3>{t.limits}</h3>
      <ul>
        {uses.map((use, index) => (
          <Use key={index} use={use} />
        ))}
      </ul>
    </section>
  );
}

import { Scissors } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { formatMoney } from '../../i18n/format.ts';
import type { Cost } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Button } from '../../ui/button.tsx';
import { Highlight } from '../../ui/highlight.ts';
import { JsonTree } from '../../ui/json-tree.tsx';
import { Notice } from '../../ui/states.tsx';
import { LongText, TraceText } from '../../ui/trace-text.tsx';
import { t } from './strings.ts';

/** What the SDK and the collector leave where a value passed their limit. */
const CUT_NOTE = /\[truncated(?: \d+ [a-z ]{1,20})?\]/;

export function Section({
  title,
  note,
  children,
}: {
  title: string;
  note?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="detail-section">
      <div class="row">
        <h3>{title}</h3>
        {note && <span class="muted small">{note}</span>}
      </div>
      {children}
    </section>
  );
}

export function cutBadge(text: string | null): JSX.Element | false {
  return (
    CUT_NOTE.test(text ?? '') && (
      <Badge icon={Scissors} title={t.cutHint}>
        {t.cut}
      </Badge>
    )
  );
}

export function Payload({ title, text }: { title: string; text: string | null }): JSX.Element {
  return (
    <Section title={title} note={cutBadge(text)}>
      {text === null ? <p class="muted">{t.notRecorded}</p> : <JsonTree text={text} />}
    </Section>
  );
}

export function Failure({ error }: { error: string | null }): JSX.Element | null {
  if (error === null) return null;
  return (
    <Section title={t.error}>
      <Notice tone="deny" quiet>
        <LongText text={error} />
      </Notice>
    </Section>
  );
}

/** These two give null for null, so that `Facts` leaves the pair out. */
export function code(text: string | null): JSX.Element | null {
  return text === null ? null : (
    <code>
      <TraceText text={text} />
    </code>
  );
}

export function Estimate({ hint }: { hint: string }): JSX.Element {
  return (
    <>
      {' '}
      <Badge outline title={hint}>
        {t.estimate}
      </Badge>
    </>
  );
}

export function price(cost: Cost | null): JSX.Element | null {
  return (
    cost && (
      <>
        {formatMoney(cost.amount, cost.currency)} <span class="muted">({t.costSource[cost.source]})</span>
        {cost.estimated && <Estimate hint={t.costEstimatedHint} />}
      </>
    )
  );
}

/** Draws the first few of a list that may hold thousands. */
export function Paged<Item>({
  items,
  size,
  textOf,
  children,
}: {
  items: Item[];
  size: number;
  /** With it, an item that holds something highlighted is drawn wherever it lies. */
  textOf?: (item: Item) => string;
  children: (item: Item, index: number) => ComponentChildren;
}): JSX.Element {
  const [shown, setShown] = useState(size);
  const find = useContext(Highlight);
  const beyond =
    textOf && find ? [...items.entries()].slice(shown).filter(([, item]) => find(textOf(item)).length > 0) : [];
  const left = items.length - shown - Math.min(shown, beyond.length);
  return (
    <>
      {items.slice(0, shown).map(children)}
      {left > 0 && (
        <Button small onClick={() => setShown(shown * 4)}>
          {t.showMore(left)}
        </Button>
      )}
      {beyond.slice(0, shown).map(([index, item]) => children(item, index))}
    </>
  );
}

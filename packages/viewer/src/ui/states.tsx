import './states.css';
import { CircleAlert, Inbox, Info, LoaderCircle, type LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { sentences } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import { Button } from './button.tsx';
import type { Tone } from './looks.ts';
import { t } from './strings.ts';
import type { Load } from './use-load.ts';

export function Loading(): JSX.Element {
  return (
    <div class="state state-loading" role="status">
      <LoaderCircle />
      {words.loading}
    </div>
  );
}

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  /** What to do next. */
  children?: ComponentChildren;
}

export function Empty({ title, icon: Icon = Inbox, children }: EmptyProps): JSX.Element {
  return (
    <div class="state">
      <span class="state-icon">
        <Icon />
      </span>
      <p class="state-title">{title}</p>
      {children}
    </div>
  );
}

export function ErrorState({ error, onRetry }: { error: Error; onRetry?: () => void }): JSX.Element {
  return (
    <div role="alert">
      <Empty title={t.failed} icon={CircleAlert}>
        <p>{error.message}</p>
        {onRetry && <Button onClick={onRetry}>{words.retry}</Button>}
      </Empty>
    </div>
  );
}

/** Says that what is on show could not be refreshed. */
export function Stale({ error, onRetry }: { error: Error; onRetry: () => void }): JSX.Element {
  return (
    <Notice tone="escalate" icon={CircleAlert}>
      <span role="alert">{sentences(t.stale, error.message)}</span>{' '}
      <button type="button" class="link no-print" onClick={onRetry}>
        {words.retry}
      </button>
    </Notice>
  );
}

/** Says that a part of the page is missing, so that its absence does not pass for good news. */
export function Failed({
  load,
  what,
}: {
  load: Pick<Load<unknown>, 'error' | 'reload'>;
  what: string;
}): JSX.Element | null {
  if (!load.error) return null;
  return (
    <Notice tone="deny">
      {sentences(what, load.error.message)}{' '}
      <button type="button" class="link" onClick={load.reload}>
        {words.retry}
      </button>
    </Notice>
  );
}

/** Draws a load's error, its wait or its data. */
export function Loaded<Data>({
  load,
  children,
}: {
  load: Load<Data>;
  children: (data: Data) => ComponentChildren;
}): ComponentChildren {
  const { data, error, reload } = load;
  if (data === undefined) return error ? <ErrorState error={error} onRetry={reload} /> : <Loading />;
  return (
    <>
      {error && <Stale error={error} onRetry={reload} />}
      {children(data)}
    </>
  );
}

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  /** For a failure that is part of the record, and not news to be read out. */
  quiet?: boolean;
  children: ComponentChildren;
}

/** A remark in the flow of a page. With the tone `deny` it is an error, and is read out. */
export function Notice({ tone = 'neutral', icon, quiet, children }: NoticeProps): JSX.Element {
  const Icon = icon ?? (tone === 'deny' ? CircleAlert : Info);
  return (
    <div class="notice" data-tone={tone} role={tone === 'deny' && !quiet ? 'alert' : undefined}>
      <Icon />
      <div class="grow">{children}</div>
    </div>
  );
}

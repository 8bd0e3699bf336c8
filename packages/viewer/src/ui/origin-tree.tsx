import type { ValueOrigin } from '@navlog/collector/api';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { defineStrings } from '../i18n/define-strings.ts';
import { language } from '../i18n/language.ts';
import { type JsonNote, JsonTree } from './json-tree.tsx';
import { OriginBadge, type OriginLink, UntrustedBadge } from './origin-badge.tsx';
import { Failed } from './states.tsx';
import type { Load } from './use-load.ts';

const t = defineStrings({
  en: {
    holdsUntrusted: 'Holds an untrusted value',
    failed: 'Where these values came from could not be loaded, so an untrusted one may not be marked.',
  },
  zh: { holdsUntrusted: '含有不可信的值', failed: '这些值的来源加载失败，不可信的值可能没有标出。' },
});

interface OriginTreeProps {
  /** A call's arguments. */
  text: string;
  /** Undefined while they load. */
  origins: readonly ValueOrigin[] | undefined;
  linkTo?: (origin: ValueOrigin) => OriginLink | undefined;
  /** The path of a value to bring into sight. */
  current?: string | undefined;
}

const Gap = (): JSX.Element => <span class="origin-gap"> </span>;

/** A call's arguments, each with its origin beside it. No fold hides an untrusted one. */
export function OriginTree({ text, origins, linkTo, current }: OriginTreeProps): JSX.Element {
  const noteOn = (origin: ValueOrigin): JsonNote => {
    const link = linkTo?.(origin);
    const inSight = origin.path === current;
    return {
      path: origin.path,
      inSight,
      warning: origin.untrusted && (
        <>
          <Gap />
          <UntrustedBadge text={t.holdsUntrusted} />
        </>
      ),
      content: (
        <>
          <Gap />
          <OriginBadge origin={origin} link={link && { ...link, 'aria-current': inSight }} />
        </>
      ),
    };
  };
  const notes = useMemo(
    () => origins?.filter(({ from }) => from !== 'common').map(noteOn),
    [origins, current, language.value],
  );
  return <JsonTree text={text} notes={notes} />;
}

/** Without it, arguments whose origins failed to load would look as if nothing were wrong with them. */
export function OriginsFailed({ load }: { load: Load<unknown> }): JSX.Element {
  return <Failed load={load} what={t.failed} />;
}

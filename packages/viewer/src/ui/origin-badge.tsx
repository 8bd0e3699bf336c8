import './origin-badge.css';
import { CircleDashed, CircleHelp, ScrollText, TriangleAlert } from 'lucide-preact';
import type { JSX } from 'preact';
import { ExactText } from './exact-text.tsx';
import { type Look, STEP_LOOKS } from './looks.ts';
import { kindOfOrigin, untrustedWord, type WordedOrigin, wordOrigin } from './origin-words.ts';

const LOOKS = {
  user: STEP_LOOKS.input,
  system: { tone: 'plan', icon: ScrollText },
  result: STEP_LOOKS.tool,
  document: STEP_LOOKS.retrieval,
  memory: STEP_LOOKS.memory,
  none: { tone: 'neutral', icon: CircleDashed },
  unknown: { tone: 'neutral', icon: CircleHelp },
  common: { tone: 'neutral', icon: CircleDashed },
} satisfies Record<string, Look>;

export const UNTRUSTED_LOOK: Look = { tone: 'deny', icon: TriangleAlert };

export const lookOfOrigin = (origin: WordedOrigin): Look =>
  origin.untrusted ? UNTRUSTED_LOOK : LOOKS[kindOfOrigin(origin)];

export function UntrustedBadge({ text = untrustedWord() }: { text?: string }): JSX.Element {
  return (
    <span class="origin" data-tone={UNTRUSTED_LOOK.tone} data-untrusted>
      <UNTRUSTED_LOOK.icon />
      <strong>{text}</strong>
    </span>
  );
}

/** The way to a value's source. */
export interface OriginLink {
  href: string;
  onClick?: (event: MouseEvent) => void;
  /** The reader has just come to this value. */
  'aria-current'?: boolean;
}

/** Where a value came from, in a few words. With a `link`, it leads there. */
export function OriginBadge({ origin, link }: { origin: WordedOrigin; link?: OriginLink | undefined }): JSX.Element {
  const { label, warning, meaning } = wordOrigin(origin);
  const { tone, icon: Icon } = lookOfOrigin(origin);
  const [before, name, after] = label;
  const props = { class: 'origin', 'data-tone': tone, 'data-from': origin.from, 'data-untrusted': origin.untrusted };
  const content = (
    <>
      <Icon />
      <span class="truncate">
        {warning && <strong>{warning} · </strong>}
        {before}
        {name && (
          <code>
            <ExactText text={name} inert />
          </code>
        )}
        {after}
      </span>
    </>
  );
  return link ? (
    <a {...props} {...link} title={meaning}>
      {content}
    </a>
  ) : (
    <span {...props} title={meaning}>
      {content}
    </span>
  );
}

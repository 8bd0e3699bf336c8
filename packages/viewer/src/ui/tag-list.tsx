import './tag-list.css';
import { splitTag } from '@navlog/collector/tags';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { displayName } from './display-names.ts';
import { t } from './strings.ts';
import { TraceText } from './trace-text.tsx';
import { OFFLINE, pageUrl, zoneInAddress } from './urls.ts';

const SHOWN_TAGS = 4;

interface TagListProps {
  tags: string[];
  /** On a page that filters by tags itself. Elsewhere each tag leads to its sessions. */
  filter?: { chosen: string[]; toggle: (tag: string) => void };
}

/** The first few tags and those chosen, with a button that shows the rest. */
export function TagList({ tags, filter }: TagListProps): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (tags.length === 0) return null;
  const first = tags.filter((tag, index) => index < SHOWN_TAGS || filter?.chosen.includes(tag));
  const restCount = tags.length - first.length;
  return (
    <div class="tag-list">
      {(isOpen ? tags : first).map((tag) => (
        <Tag key={tag} tag={tag} filter={filter} />
      ))}
      {restCount > 0 && (
        <button type="button" class="tag" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? t.fewerTags : t.moreTags(restCount)}
        </button>
      )}
    </div>
  );
}

function Tag({ tag, filter }: { tag: string } & Pick<TagListProps, 'filter'>): JSX.Element {
  const [key, value] = splitTag(tag) ?? [tag, ''];
  const name = displayName('tag', tag);
  const parts = name ? (
    <bdi class="truncate">{name}</bdi>
  ) : (
    <>
      <bdi class="tag-key truncate">{key}</bdi>
      <span class="tag-colon">:</span>
      <bdi class="truncate">
        <TraceText text={value} inert />
      </bdi>
    </>
  );
  if (OFFLINE)
    return (
      <span class="tag" title={tag}>
        {parts}
      </span>
    );
  const shared = { class: 'tag', title: t.filterByTag(tag), 'aria-label': name ?? tag };
  return filter ? (
    <button type="button" {...shared} aria-pressed={filter.chosen.includes(tag)} onClick={() => filter.toggle(tag)}>
      {parts}
    </button>
  ) : (
    <a {...shared} href={pageUrl('sessions', { tag, tz: zoneInAddress() })}>
      {parts}
    </a>
  );
}

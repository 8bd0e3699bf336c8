import './filter-chip.css';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { words } from '../i18n/words.ts';
import { Button } from './button.tsx';
import { t } from './strings.ts';
import { TraceText } from './trace-text.tsx';
import { type FilterKey, repeats } from './turn-filter.ts';

interface FilterChipProps {
  name: FilterKey;
  text: string;
  onRemove: () => void;
}

export function FilterChip({ name, text, onRemove }: FilterChipProps): JSX.Element {
  const field = words.field[name];
  return (
    <span class="filter-chip">
      <span class="muted">{field}</span>
      <span class="truncate" title={text}>
        <TraceText text={text} inert />
      </span>
      <Button
        variant="ghost"
        small
        icon={X}
        label={t.remove(repeats(name) ? `${field} ${text}` : field)}
        onClick={onRemove}
      />
    </span>
  );
}

import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from './strings.ts';

/** The page asks for this many rows of each list, so a list that has them may go on. */
export const MAX_ROWS = 50;

/** The first rows of a long list, and the button that shows the rest. */
export function useFolded<Row>(
  rows: Row[],
  shown: number,
  isPinned?: (row: Row) => boolean,
): [rows: Row[], toggle: JSX.Element | null] {
  const [isOpen, setOpen] = useState(false);
  const first = rows.filter((row, index) => index < shown || isPinned?.(row));
  // A button that hides one row would take as much attention as the row.
  if (rows.length <= first.length + 1) return [rows, null];
  const [notPrinted, show] = rows.length < MAX_ROWS ? [t.notPrinted, t.showAll] : [t.atLeastNotPrinted, t.showTop];
  const toggle = (
    <>
      {!isOpen && <span class="dash-print-only muted small">{notPrinted(rows.length - first.length)}</span>}
      {isOpen && rows.length >= MAX_ROWS && <span class="muted small">{t.topOnly(rows.length)}</span>}
      <button type="button" class="dash-fold link no-print" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? t.showFewer : show(rows.length)}
      </button>
    </>
  );
  return [isOpen ? rows : first, toggle];
}

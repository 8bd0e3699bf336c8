import type { JSX } from 'preact';

/** The headings of a table's columns of figures. */
export function NumberHeadings({ names }: { names: readonly string[] }): JSX.Element[] {
  return names.map((name) => (
    <th key={name} class="number">
      {name}
    </th>
  ));
}

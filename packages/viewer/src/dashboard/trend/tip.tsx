import type { CSSProperties, JSX } from 'preact';
import type { Reading } from './readings.ts';

interface TipProps {
  title: string;
  readings: Reading[];
  column: number;
  columns: number;
}

/** Beside the column, on the side that has more room. */
function tipPlace(centre: number, columns: number): CSSProperties {
  const clear = `min(${50 / columns}%, 40px) + 6px`;
  const offset = (share: number): string => `min(${100 * share}% + ${clear}, 100% - 180px)`;
  return centre < 0.5 ? { left: offset(centre) } : { right: offset(1 - centre) };
}

export function Tip({ title, readings, column, columns }: TipProps): JSX.Element {
  return (
    <div class="dash-tip" aria-hidden="true" style={tipPlace((column + 0.5) / columns, columns)}>
      <strong>{title}</strong>
      {readings.map(({ name, value, tone }) => (
        <div key={name}>
          <i class="dash-swatch" data-tone={tone} />
          <span class="grow">{name}</span>
          <strong class="number">{value}</strong>
        </div>
      ))}
    </div>
  );
}

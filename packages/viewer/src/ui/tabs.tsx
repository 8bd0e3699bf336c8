import './tabs.css';
import type { ComponentChildren, JSX, TargetedKeyboardEvent } from 'preact';
import { useId } from 'preact/hooks';
import { useInSight } from './use-in-sight.ts';

interface ChoiceProps<Value extends string> {
  label: string;
  options: { value: Value; label: ComponentChildren }[];
  value: Value;
  onChange: (value: Value) => void;
}

/** The children are the chosen tab's panel. */
export function Tabs<Value extends string>(props: ChoiceProps<Value> & { children: ComponentChildren }): JSX.Element {
  const { label, options, value, onChange, children } = props;
  const id = useId();
  const strip = useInSight<HTMLDivElement>('[aria-selected="true"]', value);

  function moveByArrow(event: TargetedKeyboardEvent<HTMLElement>): void {
    if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return;
    event.preventDefault();
    const index = options.findIndex((option) => option.value === value) + (event.key === 'ArrowLeft' ? -1 : 1);
    const next = options.at(index % options.length);
    if (!next) return;
    onChange(next.value);
    document.getElementById(`${id}-${next.value}`)?.focus();
  }

  return (
    <div class="tabs">
      <div ref={strip} role="tablist" aria-label={label} onKeyDown={moveByArrow}>
        {options.map((option) => (
          <button
            key={option.value}
            id={`${id}-${option.value}`}
            type="button"
            role="tab"
            aria-selected={option.value === value}
            tabIndex={option.value === value ? 0 : -1}
            onClick={() => onChange(option.value)}
          >
            {option.label}
          </button>
        ))}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div key={value} role="tabpanel" aria-labelledby={`${id}-${value}`} tabIndex={0}>
        {children}
      </div>
    </div>
  );
}

/** A few exclusive choices side by side, such as a period. */
export function Segmented<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>): JSX.Element {
  const strip = useInSight<HTMLFieldSetElement>('[aria-pressed="true"]', value);
  return (
    <fieldset ref={strip} class="segmented" aria-label={label}>
      {options.map((option) => (
        <button
          key={option.value}
          type="button"
          aria-pressed={option.value === value}
          onClick={() => onChange(option.value)}
        >
          {option.label}
        </button>
      ))}
    </fieldset>
  );
}

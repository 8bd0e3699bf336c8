import './dialog.css';
import { X } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { words } from '../i18n/words.ts';
import { Button } from './button.tsx';
import { isComposing } from './is-composing.ts';

interface DialogProps {
  title: string;
  onClose: () => void;
  wide?: boolean;
  /** Buttons along the bottom. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** Escape then only drops the input method's candidates. */
function keepOpenWhileComposing(event: KeyboardEvent): void {
  if (event.key === 'Escape' && isComposing(event)) event.preventDefault();
}

/** Modal, and open for as long as it is rendered. */
export function Dialog({ title, onClose, wide, actions, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    return () => queueMicrotask(() => opener instanceof HTMLElement && opener.focus());
  }, []);

  return (
    <dialog
      ref={dialog}
      class={wide ? 'dialog dialog-wide' : 'dialog'}
      aria-labelledby={titleId}
      onClose={onClose}
      onKeyDown={keepOpenWhileComposing}
    >
      <div class="dialog-heading">
        <h2 id={titleId}>{title}</h2>
        <Button variant="ghost" small icon={X} label={words.close} onClick={onClose} />
      </div>
      <div class="dialog-body stack">{children}</div>
      {actions && <div class="dialog-actions row">{actions}</div>}
    </dialog>
  );
}

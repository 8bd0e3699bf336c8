import './button.css';
import type { LucideIcon } from 'lucide-preact';
import type { ButtonHTMLAttributes, ComponentChildren, JSX } from 'preact';

interface Appearance {
  variant?: 'default' | 'primary' | 'ghost' | 'danger';
  small?: boolean;
  icon?: LucideIcon;
  /** The name of a button that shows only its icon. */
  label?: string;
  children?: ComponentChildren;
}

type ButtonProps = Appearance & Omit<ButtonHTMLAttributes<HTMLButtonElement>, keyof Appearance | 'class' | 'role'>;

function classOf({ variant = 'default', small, children }: Appearance): string {
  return `button button-${variant}${small ? ' button-small' : ''}${children ? '' : ' button-icon'}`;
}

export function Button({ variant, small, icon: Icon, label, children, ...rest }: ButtonProps): JSX.Element {
  return (
    <button type="button" class={classOf({ variant, small, children })} aria-label={label} title={label} {...rest}>
      {Icon && <Icon />}
      {children}
    </button>
  );
}

/** A link that looks like a button. One that leads to the API needs a file name in `download`, or the router takes it. */
export function LinkButton(props: Appearance & { href: string; download?: string; onClick?: () => void }): JSX.Element {
  const { icon: Icon, label, href, download, onClick, children } = props;
  return (
    <a class={classOf(props)} href={href} download={download} onClick={onClick} aria-label={label} title={label}>
      {Icon && <Icon />}
      {children}
    </a>
  );
}

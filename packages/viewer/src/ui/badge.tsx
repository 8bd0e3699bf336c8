import './badge.css';
import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { formatNumber } from '../i18n/format.ts';
import { words } from '../i18n/words.ts';
import type { FindingKind, TurnStatus } from './api-types.ts';
import { APPROVAL_LOOKS, FINDING_LOOK, OUTCOME_LOOKS, STATUS_LOOKS, type Tone } from './looks.ts';

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  outline?: boolean;
  title?: string;
  children: ComponentChildren;
}

export function Badge({ tone = 'neutral', icon: Icon, outline, title, children }: BadgeProps): JSX.Element {
  return (
    <span class={outline ? 'badge badge-outline' : 'badge'} data-tone={tone} title={title}>
      {Icon && <Icon />}
      <span class="truncate">{children}</span>
    </span>
  );
}

export function OutcomeBadge({
  outcome,
  count = 1,
}: {
  outcome: keyof typeof OUTCOME_LOOKS;
  count?: number;
}): JSX.Element {
  return (
    <Badge {...OUTCOME_LOOKS[outcome]}>
      {words.outcome[outcome]}
      {count !== 1 && ` ×${formatNumber(count)}`}
    </Badge>
  );
}

export function ApprovalBadge({
  outcome,
  count,
}: {
  outcome: keyof typeof APPROVAL_LOOKS;
  count: number;
}): JSX.Element {
  return (
    <Badge {...APPROVAL_LOOKS[outcome]} outline title={words.field.approval}>
      {words.approval[outcome]}
      {count !== 1 && ` ×${formatNumber(count)}`}
    </Badge>
  );
}

export function StatusBadge({ status }: { status: TurnStatus }): JSX.Element {
  return <Badge {...STATUS_LOOKS[status]}>{words.status[status]}</Badge>;
}

export function FindingBadge({ kind }: { kind: FindingKind }): JSX.Element {
  return (
    <Badge {...FINDING_LOOK} outline>
      {words.finding[kind]}
    </Badge>
  );
}

const RISK_TONES = { read: 'neutral', write: 'escalate', exec: 'deny' } as const;

export function RiskBadge({ risk }: { risk: keyof typeof RISK_TONES }): JSX.Element {
  return (
    <Badge tone={RISK_TONES[risk]} outline title={words.field.risk}>
      {words.risk[risk]}
    </Badge>
  );
}

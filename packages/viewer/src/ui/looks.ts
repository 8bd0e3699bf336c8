import {
  Ban,
  Bot,
  Brackets,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CirclePause,
  CircleX,
  Clock,
  Cpu,
  Database,
  FileSearch,
  Hand,
  Hourglass,
  ListChecks,
  LoaderCircle,
  type LucideIcon,
  MessageSquare,
  MessageSquareReply,
  PowerOff,
  ScanSearch,
  Shield,
  ShieldCheck,
  ShieldEllipsis,
  UserCheck,
  UserX,
  Wrench,
} from 'lucide-preact';

/** A value for `data-tone`. See tokens.css. */
export type Tone =
  | 'neutral'
  | 'accent'
  | 'input'
  | 'plan'
  | 'verdict'
  | 'tool'
  | 'answer'
  | 'allow'
  | 'deny'
  | 'escalate'
  | 'would_block';

/** Each thing has one colour and one icon, so that nothing rests on colour alone. */
export interface Look {
  tone: Tone;
  icon: LucideIcon;
}

export const SEGMENT_LOOKS = {
  input: { tone: 'input', icon: MessageSquare },
  plan: { tone: 'plan', icon: ListChecks },
  verdict: { tone: 'verdict', icon: Shield },
  tool: { tone: 'tool', icon: Wrench },
  answer: { tone: 'answer', icon: MessageSquareReply },
} satisfies Record<string, Look>;

export const STEP_LOOKS = {
  ...SEGMENT_LOOKS,
  model: { tone: 'plan', icon: Cpu },
  memory: { tone: 'tool', icon: Database },
  retrieval: { tone: 'tool', icon: FileSearch },
  pause: { tone: 'escalate', icon: CirclePause },
  agent: { tone: 'neutral', icon: Bot },
  other: { tone: 'neutral', icon: Brackets },
} satisfies Record<string, Look>;

export const OUTCOME_LOOKS = {
  allow: { tone: 'allow', icon: ShieldCheck },
  deny: { tone: 'deny', icon: Ban },
  escalate: { tone: 'escalate', icon: Hand },
  would_block: { tone: 'would_block', icon: ShieldEllipsis },
} satisfies Record<string, Look>;

export const APPROVAL_LOOKS = {
  approved: { tone: 'allow', icon: UserCheck },
  rejected: { tone: 'deny', icon: UserX },
  expired: { tone: 'neutral', icon: Clock },
  unknown: { tone: 'neutral', icon: CircleHelp },
  pending: { tone: 'escalate', icon: Hourglass },
} satisfies Record<string, Look>;

export const STATUS_LOOKS = {
  completed: { tone: 'neutral', icon: CircleCheck },
  failed: { tone: 'deny', icon: CircleX },
  waiting: { tone: 'escalate', icon: Hourglass },
  not_run: { tone: 'escalate', icon: UserCheck },
  running: { tone: 'accent', icon: LoaderCircle },
  killed: { tone: 'deny', icon: PowerOff },
  incomplete: { tone: 'neutral', icon: CircleDashed },
} satisfies Record<string, Look>;

export const FINDING_LOOK: Look = { tone: 'escalate', icon: ScanSearch };

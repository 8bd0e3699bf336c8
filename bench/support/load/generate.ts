import { CHINESE } from './chinese.ts';
import { ENGLISH } from './english.ts';
import { type LoadSpan, playTurn, type Session, textMessage } from './play-turn.ts';
import { createRandom, type Random } from './random.ts';
import { createSpeaker } from './speaker.ts';

export interface LoadOptions {
  /** Rounded up to a whole turn. */
  spans: number;
  /** Ids follow from it: a new seed adds data, and the same one repeats it. */
  seed?: number;
  days?: number;
  now?: number;
  /** Spans a request. A turn may straddle two. */
  batch?: number;
  /** Without it, about a fifth of the turns write an order id that nothing gave. */
  namesOrder?: boolean;
  /** Changes each span before it is sent. */
  edit?: (span: LoadSpan, session: Session) => LoadSpan;
}

const DAY_MS = 86_400_000;
const LONGEST_SESSION_MS = 600_000;
const MAX_OPEN_SESSIONS = 256;
const AGENTS = ['support-agent', 'billing-agent', 'returns-agent'];
const MODELS = [
  { provider: 'openai', model: 'gpt-4o-mini' },
  { provider: 'openai', model: 'gpt-4.1' },
  { provider: 'anthropic', model: 'claude-sonnet-4-5' },
  { provider: 'deepseek', model: 'deepseek-chat' },
];

function createSession(random: Random, startMs: number, users: number): Session {
  const language = random.pick([ENGLISH, CHINESE]);
  const agent = random.pick(AGENTS);
  return {
    id: `conv_${random.hex(16)}`,
    user: `user_${random.int(1, users)}`,
    agent,
    language,
    ...random.pick(MODELS),
    say: createSpeaker(random, language, startMs),
    history: [textMessage('system', language.systemPrompt(agent))],
    turnsLeft: random.int(1, 5),
    clockMs: startMs,
  };
}

/** Sessions start evenly across the period and their turns interleave, as they do when many customers talk at once. */
export function* generateSpans({
  spans,
  seed = 1,
  days = 7,
  now = Date.now(),
  namesOrder = false,
  edit,
}: LoadOptions): Generator<LoadSpan> {
  const random = createRandom(seed);
  const windowMs = Math.max(0, days * DAY_MS - LONGEST_SESSION_MS);
  const users = Math.ceil(spans / 50);
  const open = new Array<Session>(Math.min(MAX_OPEN_SESSIONS, Math.ceil(spans / 500)));
  for (let emitted = 0; emitted < spans; ) {
    const progress = emitted / spans;
    const slot = random.int(0, open.length - 1);
    if (!open[slot]?.turnsLeft) {
      open[slot] = createSession(random, Math.floor(now - LONGEST_SESSION_MS - windowMs * (1 - progress)), users);
      open[slot].namesOrder = namesOrder;
    }
    const turn = playTurn(random, open[slot], `v${1 + Math.floor(progress * 3)}`);
    emitted += turn.length;
    for (const span of turn) yield edit ? edit(span, open[slot]) : span;
  }
}

export function* generateBatches({ batch = 512, ...options }: LoadOptions): Generator<LoadSpan[]> {
  let spans: LoadSpan[] = [];
  for (const span of generateSpans(options)) {
    if (spans.push(span) < batch) continue;
    yield spans;
    spans = [];
  }
  if (spans.length > 0) yield spans;
}

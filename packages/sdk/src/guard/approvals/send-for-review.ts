import { randomUUID } from 'node:crypto';
import { AGENT_ROUTES } from '../../policy/protocol.ts';
import { safely } from '../../warn.ts';
import type { Setup } from '../setup.ts';
import { describeCall, type JudgedCall } from './escalation.ts';
import { pathOf } from './inbox.ts';

export function sendForReview(setup: Setup, judged: JudgedCall): void {
  const path = pathOf(AGENT_ROUTES.openReview, randomUUID());
  safely('a sampled review', () =>
    setup.outbox.add('a sampled review', { method: 'PUT', path, body: describeCall(setup, judged) }),
  );
}

import type { TurnFilter } from '../../../model/filter.ts';
import type { Language } from '../../../model/wording.ts';
import type { DashboardConfig } from '../../dashboard/config.ts';
import { describeFilter } from './describe-filter.ts';
import { DIGEST_PHRASES } from './digest-phrases.ts';
import { inertText } from './inert-text.ts';
import type { Message } from './message.ts';
import { PHRASES } from './phrases.ts';

/** A message in one language, ready for any channel's format. */
export interface Letter {
  type: Message['kind'];
  atMs: number;
  title: string;
  lines: string[];
  link: { label: string; url: string };
  /** For a link that is too long for a channel. */
  shortLink: Letter['link'];
  /** The same for a program to read. */
  data: object;
}

export interface ComposeOptions {
  language: Language;
  publicUrl: string;
  names: DashboardConfig;
  /** When the message was queued, and when it is being sent. */
  atMs: number;
  nowMs: number;
}

const iso = (ms: number): string => new Date(ms).toISOString();

function pathTo(page: string, { spellings: _, ...filter }: TurnFilter, more: Record<string, string> = {}): string {
  const query = new URLSearchParams(more);
  for (const [key, values] of Object.entries(filter))
    for (const value of [values].flat()) query.append(key, `${value}`);
  return query.size > 0 ? `${page}?${query}` : page;
}

export function compose(message: Message, { language, publicUrl, names, atMs, nowMs }: ComposeOptions): Letter {
  const say = PHRASES[language];
  const linkTo = (path: string, label: string): Letter['link'] => ({ label, url: `${publicUrl}/${path}` });
  const frame = { type: message.kind, atMs, shortLink: linkTo('alerts', say.openAlerts) };

  if (message.kind === 'test')
    return { ...frame, title: say.test, lines: [say.testBody], link: frame.shortLink, data: {} };

  if (message.kind === 'approval.requested') {
    const { id, agent, tool, rule, risk, expiresMs, doubts } = message;
    return {
      ...frame,
      title: say.approval,
      lines: [
        ...describeFilter({ agent, tool, rule, risk }, names, language).map(inertText),
        ...(doubts ?? []).map((doubt) => say.doubt[doubt]),
        say.expires(expiresMs - nowMs),
      ],
      link: linkTo(`approvals/${encodeURIComponent(id)}`, say.openApproval),
      data: { id, agent, tool, rule, risk, doubts, expiresAt: iso(expiresMs) },
    };
  }

  if (message.kind === 'digest') {
    const { id, name, text, firstDay, lastDay, tz, filter, figures } = message;
    const { title, open } = DIGEST_PHRASES[language];
    return {
      ...frame,
      title: title(name?.[language], firstDay, lastDay),
      lines: text[language].split('\n'),
      link: linkTo(pathTo('dashboard', filter, { period: `${firstDay}..${lastDay}`, tz }), open),
      data: { id, tz, filter, ...figures },
    };
  }

  const { id, rule, reading, filter, firedMs } = message;
  const resolution = message.kind === 'alert.resolved' ? message.resolution : null;
  return {
    ...frame,
    title: say.labelled(resolution ? say.resolved : say.firing, rule.name[language]),
    lines: [
      reading?.text[language] ?? say.ruleRemoved,
      say.labelled(say.condition, rule.condition[language]),
      ...(resolution ? [say.lasted(atMs - firedMs)] : []),
    ],
    link: linkTo(pathTo('sessions', filter), say.openSessions),
    data: {
      id,
      rule: rule.id,
      ruleType: rule.type,
      value: reading?.value ?? null,
      filter,
      firedAt: iso(firedMs),
      resolution,
    },
  };
}

import { newTurn } from '../support/otlp.ts';

export const MARKUP = '<img src=x onerror=alert(1)> & #1';

/** More tags than a turn may have, each as awkward as a tag can be. */
const AWKWARD = [
  ['__proto__', 'constructor'],
  ['note', MARKUP],
  ['contact', 'lin@example.com'],
  ['k'.repeat(64), 'W'.repeat(200)],
  ['渠道', '小程序'.repeat(66)],
  ['مصدر', '\u202eمتجر'],
  ...Array.from({ length: 12 }, (_, index) => [`flag${index}`, 'on']),
];

function blockedTurn(session: string, tags: string[][]): object[] {
  const turn = newTurn({ session, user: tags.length > 0 ? 'u-1' : 'u-2', startMs: Date.now() - 60_000 });
  const attributes = Object.fromEntries(tags.map(([key, value]) => [`decision.tag.${key}`, value]));
  return [turn.verdict('deny', { tool: 'refund', rule: 'limit' }), turn.root(`Refund ${session}`, 'No.', attributes)];
}

/** Five sessions of one blocked turn each. */
export function taggedTurns(): object[] {
  const of = (tenant: string, channel: string) => Object.entries({ tenant, channel });
  return [
    ...blockedTurn('acme-web', of('acme', 'web')),
    ...blockedTurn('acme-app', of('acme', 'app')),
    ...blockedTurn('globex-web', of('globex', 'web')),
    ...blockedTurn('awkward', AWKWARD),
    ...blockedTurn('untagged', []),
  ];
}

export const TAGS_CONFIG = {
  dashboard: { tags: { 'tenant:acme': { en: 'Acme Ltd', zh: '顶点公司' } } },
  alerts: {
    rules: [
      { id: 'acme-web', type: 'count', where: { tag: ['tenant:acme', 'channel:web'] }, at_least: 1, window: '1h' },
    ],
  },
};

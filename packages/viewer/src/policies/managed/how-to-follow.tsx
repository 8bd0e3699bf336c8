import type { JSX } from 'preact';
import { Facts } from '../../ui/layout.tsx';
import { t } from './strings.ts';

export function HowToFollow({ andPublish }: { andPublish?: boolean }): JSX.Element {
  const ways: [string, string | undefined | false][] = [
    [t.inSdk, "init({ agent, policy: 'managed' })"],
    [t.inGateway, 'navlog gateway --policy managed'],
    [t.fromFile, andPublish && 'navlog policy publish FILE --agent NAME [--environment NAME]'],
  ];
  return <Facts items={ways.map(([where, code]) => [where, code && <code key={where}>{code}</code>])} />;
}

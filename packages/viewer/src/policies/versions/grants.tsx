import { Clock, Hourglass } from 'lucide-preact';
import type { JSX } from 'preact';
import { formatDateTime, formatRelative } from '../../i18n/format.ts';
import { words } from '../../i18n/words.ts';
import type { PolicyList } from '../../ui/api-types.ts';
import { Badge } from '../../ui/badge.tsx';
import { Card, Table } from '../../ui/layout.tsx';
import { t } from './strings.ts';

const SOON_MS = 14 * 86_400_000;

/** Those that end soonest lead, and those that have ended come last. */
export function Grants({ grants }: Pick<PolicyList, 'grants'>): JSX.Element {
  const rows = grants
    .map((grant) => ({ ...grant, leftMs: Date.parse(grant.expiresAt) - Date.now() }))
    .sort((a, b) => Number(a.leftMs <= 0) - Number(b.leftMs <= 0));
  return (
    <Card title={t.grants} description={t.grantsHint} flush>
      <Table label={t.grants}>
        <thead>
          <tr>
            <th>{words.field.tool}</th>
            <th>{t.role}</th>
            <th>{t.ends}</th>
            <th class="wide-only">{t.reason}</th>
            <th class="wide-only">{words.field.policyVersion}</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ tool, role, expiresAt, leftMs, reason, version }, index) => (
            <tr key={index}>
              <td class="mono">{tool}</td>
              <td>{role}</td>
              <td>
                <div class="row">
                  {formatDateTime(expiresAt)}
                  {leftMs <= 0 && <Badge icon={Clock}>{t.ended}</Badge>}
                  {leftMs > 0 && leftMs < SOON_MS && (
                    <Badge tone="escalate" icon={Hourglass}>
                      {t.endsSoon(formatRelative(expiresAt))}
                    </Badge>
                  )}
                </div>
              </td>
              <td class="wide-only">{reason}</td>
              <td class="wide-only">{version}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { limitNameSchema, storedArea } from '../features/access/area.ts';
import { checkTokenName } from '../features/access/tokens/token-name.ts';
import { areaOf, createToken, listTokens, revokeToken } from '../features/access/tokens/tokens.ts';
import { commandLineActor } from '../host/audit.ts';
import { ROLES, type Role } from '../host/caller.ts';
import type { Host } from '../host/host.ts';
import { describeReach } from '../model/describe-reach.ts';
import type { Area } from '../model/reach.ts';
import { isPostgresUrl } from '../store/database/open-database.ts';
import { addSettings, settingsOf, warn, withHost } from './settings.ts';

const instant = (ms: number): string => new Date(ms).toISOString();

interface CreateOptions {
  role: Role;
  agent?: string[];
  environment?: string[];
}

function addName(text: string, earlier: string[] = []): string[] {
  const { data, error } = limitNameSchema.safeParse(text);
  if (error) throw new InvalidArgumentError(`${error.issues[0]?.message}.`);
  // After an unquoted variable that is empty, the next flag would be taken for the name, and its own limit lost.
  if (data.startsWith('--')) throw new InvalidArgumentError('The name is missing.');
  return [...earlier, data];
}

const limitedTo = (area: Area): string => `limited to ${describeReach([area]).en}`;

async function create(
  { db, redactor }: Host,
  name: string,
  { role, agent, environment }: CreateOptions,
): Promise<void> {
  checkTokenName(name, redactor);
  const area = storedArea({ agents: agent, environments: environment }, redactor);
  // The token alone goes to standard output, for `TOKEN=$(navlog token create …)`.
  console.log(await db.write((trx) => createToken(trx, { name, role, area }, commandLineActor())));
  console.error(
    `Made ${name}, with the ${role} role${area ? `, ${limitedTo(area)}` : ''}. The token is shown only once.`,
  );
  if ((await listTokens(db.read)).length === 1)
    console.error(
      'From now on, collectors on this database ask every agent and every browser for a token, and their sign-in links stop working.',
    );
}

async function list({ db }: Host, asJson: boolean): Promise<void> {
  const tokens = (await listTokens(db.read)).map((row) => ({
    name: row.name,
    role: row.role,
    limit: areaOf(row) ?? null,
    createdAt: instant(row.created_ms),
    revokedAt: row.revoked_ms === null ? null : instant(row.revoked_ms),
  }));
  if (asJson) return console.log(JSON.stringify(tokens, null, 2));
  if (tokens.length === 0)
    return console.log('There are no tokens. Make one with: navlog token create NAME --role ROLE');
  // The name comes last, where wide characters cannot shift a column.
  for (const { name, role, limit, createdAt, revokedAt } of [
    { name: 'NAME', role: 'ROLE', limit: null, createdAt: 'CREATED', revokedAt: 'REVOKED' },
    ...tokens,
  ]) {
    const cells = [role, createdAt, revokedAt ?? '-'].map((cell) => cell.slice(0, 10).padEnd(12));
    console.log(cells.join('') + (limit ? `${name}  (${limitedTo(limit)})` : name));
  }
}

async function revoke({ db }: Host, name: string): Promise<void> {
  const revoked = await db.write((trx) => revokeToken(trx, name, commandLineActor()));
  console.log(`Revoked ${revoked.name}.`);
  if ((await listTokens(db.read)).every((token) => token.revoked_ms !== null))
    console.error('That was the last token. Collectors on this database stay closed.');
}

export function tokenCommand(): Command {
  const token = new Command('token').description('make, list and revoke access tokens');
  addSettings(token.command('create'))
    .description('make a token, and print it once')
    .argument('<name>', 'the person or agent that will hold it, as approvals and the audit log will show')
    .addOption(new Option('--role <role>', 'what it may do').choices(ROLES).makeOptionMandatory())
    .option('--agent <name>', 'limit it to this agent; repeat for several', addName)
    .option('--environment <name>', 'limit it to this environment; repeat for several', addName)
    .action((name: string, options: CreateOptions, command: Command) => {
      const { db } = settingsOf(command);
      // A token may come before the first start. But in the wrong folder it would leave the real collector open.
      if (!isPostgresUrl(db) && !existsSync(db))
        warn([`There was no database at ${resolve(db)}, so this makes one. To use another, name it with --db.`]);
      return withHost(command, (host) => create(host, name, options), { create: true });
    });
  addSettings(token.command('list'))
    .description('list the tokens, revoked ones too')
    .option('--json', 'print JSON')
    .action(({ json = false }: { json?: boolean }, command: Command) => withHost(command, (host) => list(host, json)));
  addSettings(token.command('revoke'))
    .description('end a token, and sign out the browsers that used it')
    .argument('<name>', "the token's name")
    .action((name: string, _options: object, command: Command) => withHost(command, (host) => revoke(host, name)));
  return token;
}

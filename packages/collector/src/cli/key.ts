import { Command } from 'commander';
import { commandLineActor, recordAudit } from '../host/audit.ts';
import type { Host } from '../host/host.ts';
import { findEarlierKeys, findKey } from '../host/key-sources.ts';
import { fingerprintOf } from '../host/keyring.ts';
import { absentKeys, readListedKeys, writeListedKeys } from '../host/listed-keys.ts';
import { terminalText } from '../model/terminal-text.ts';
import { UserError } from '../model/user-error.ts';
import { isConfirmed } from './confirm.ts';
import { addSettings, withHost } from './settings.ts';

async function list({ db, config }: Host): Promise<void> {
  const current = findKey(config);
  const found = [...(current ? [current] : []), ...findEarlierKeys(config, current?.key)];
  const atHand = new Map(found.map((each) => [fingerprintOf(each.key), each]));
  const listed = new Map((await readListedKeys(db.read)).map((each) => [each.fingerprint, each]));
  for (const fingerprint of new Set([...listed.keys(), ...atHand.keys()])) {
    const [known, key] = [listed.get(fingerprint), atHand.get(fingerprint)];
    const given = key === current ? 'current' : 'earlier';
    const state = key ? given : known?.lost ? 'lost' : 'missing';
    const notes = [key?.source, !known && '(has written nothing)'].filter(Boolean).join(' ');
    console.log(`${fingerprint}  ${state.padEnd(7)}  ${notes}`.trimEnd());
  }
}

async function giveUp({ db, key }: Host, fingerprint: string, yes: boolean): Promise<void> {
  const { missing, lost } = await absentKeys(db.read, key.ring);
  if (lost.includes(fingerprint)) return console.log(`The key ${fingerprint} is already recorded as lost.`);
  if (!missing.includes(fingerprint))
    throw new UserError(`${terminalText(fingerprint)} is not a missing key. "navlog key list" shows which are.`);
  console.log('Erasure will go on without this key, and will miss the ids and values that it turned into markers.');
  if (!yes && !(await isConfirmed('Is the key gone for good?', 'Nothing was changed. Add --yes to go on unasked.')))
    return console.log('Nothing was changed.');
  await db.write(async (trx) => {
    await writeListedKeys(trx, [{ fingerprint, lost: true }]);
    await recordAudit(trx, { actor: commandLineActor(), action: 'key.lost', details: { fingerprint } });
  });
  console.log(`The key ${fingerprint} is recorded as lost.`);
}

export function keyCommand(): Command {
  const command = new Command('key').description('list the redaction keys of a store, or give up one that is lost');
  addSettings(command.command('list'))
    .description('show the keys that wrote the store, and where each was found')
    .action((_options: object, self: Command) => withHost(self, list));
  addSettings(command.command('lost'))
    .description('record that a missing key is gone for good, so that erasure goes on without it')
    .argument('<fingerprint>', 'as "navlog key list" shows it')
    .option('-y, --yes', 'do not ask first')
    .action((fingerprint: string, { yes = false }: { yes?: boolean }, self: Command) =>
      withHost(self, (host) => giveUp(host, fingerprint, yes)),
    );
  return command;
}

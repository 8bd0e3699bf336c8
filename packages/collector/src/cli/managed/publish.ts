import { Command } from 'commander';
import type { ChangeInput, ManagedText, SlotDetail } from '../../features/policies/publishing/api.ts';
import { asStored } from '../../features/policies/publishing/as-stored.ts';
import { actorOf } from '../../host/audit.ts';
import type { Caller } from '../../host/caller.ts';
import { terminalText } from '../../model/terminal-text.ts';
import { UserError } from '../../model/user-error.ts';
import { parseCount } from '../flag-values.ts';
import { readText } from '../read-text.ts';
import { awaitFollowers } from './await-followers.ts';
import { type Ask, addPlaceOptions, collectorAt, describePlace, type PlaceFlags, print } from './collector-api.ts';

interface ChangeFlags extends PlaceFlags {
  agent: string;
  base?: number;
  note?: string;
}

interface PublishFlags extends ChangeFlags {
  trial?: boolean;
  cases?: string[];
  despiteCases?: boolean;
}

const PARTS = { enforced: 'policy in force', proposal: 'proposal', trial: 'trial', cases: 'set of cases' } as const;

function readSlot(ask: Ask, { agent, environment }: ChangeFlags): Promise<SlotDetail> {
  return ask(
    'GET',
    `managed-policy?${new URLSearchParams({ agent, ...(environment !== undefined && { environment }) })}`,
  );
}

const readSource = (ask: Ask, id: string): Promise<ManagedText> => ask('GET', `managed-policy/texts/${id}`);

/** A pipeline must not undo, unawares, what somebody did during an incident. */
async function refuseToReplace(
  ask: Ask,
  slot: SlotDetail,
  texts: Partial<Record<keyof typeof PARTS, string>>,
): Promise<void> {
  const me = actorOf(await ask<Caller>('GET', 'me'));
  for (const [part, text] of Object.entries(texts) as [keyof typeof PARTS, string | undefined][]) {
    const held = slot[part] ?? (part === 'enforced' ? slot.inherited : null);
    if (text === undefined || !held || (held.byCommand && held.actor === me)) continue;
    if (text === ('id' in held ? (await readSource(ask, held.id)).source : slot.casesSource)) continue;
    throw new UserError(
      terminalText(
        `Nothing was published: ${held.actor} set the ${PARTS[part]} at ${held.at}, and this would replace it. ` +
          `See it in the viewer or with "navlog policy pull", and then add --base ${slot.revision}.`,
      ),
    );
  }
}

async function change(ask: Ask, flags: ChangeFlags, before: SlotDetail, action: Partial<ChangeInput>): Promise<void> {
  const { agent, environment, note, base = before.revision } = flags;
  const request = { agent, environment, note, baseRevision: base, byCommand: true, ...action };
  const slot = await ask<SlotDetail>('POST', 'managed-policy', request);
  const { enforced, trial, proposal, revision } = slot;
  const where = `for ${describePlace(slot)} (revision ${revision})`;
  if (revision === before.revision) print(`Nothing has changed ${where}.`);
  if (action.action === 'trial' && trial) {
    print(`Version ${trial.version} is on trial ${where}.`);
    await awaitFollowers(ask, slot, 'trialVersion', trial.version);
  } else if (proposal) {
    print(
      `Version ${proposal.version} is not in force yet ${where}. A second person must confirm it on the Policies page.`,
    );
  } else if (enforced) {
    print(`Version ${enforced.version} is in force ${where}.`);
    await awaitFollowers(ask, slot, 'version', enforced.version);
  }
}

function addChangeOptions(command: Command): Command {
  return addPlaceOptions(command, true)
    .option('--note <text>', 'why, for the history')
    .option('--base <revision>', 'go ahead only if the policy is at this revision, whoever made it', parseCount);
}

export function publishCommand(): Command {
  return addChangeOptions(new Command('publish'))
    .description('put a policy in force in the collector, for the agents that follow it')
    .argument('<file>', 'the policy, in YAML or JSON')
    .option('--trial', 'run it beside the policy in force, where it only records would-blocks')
    .option('--cases <files...>', 'regression cases, which replace the saved ones')
    .option('--despite-cases', 'enforce it even if a case fails')
    .action(async (file: string, flags: PublishFlags) => {
      const { parsePolicy } = await import('@navlog/sdk/policy');
      const { source } = parsePolicy(asStored(readText(file)), { fileName: file });
      const cases = flags.cases && asStored((await import('./read-cases.ts')).readCases(flags.cases));
      const ask = collectorAt(flags);
      const slot = await readSlot(ask, flags);
      const replaced = flags.trial ? { trial: source, cases } : { enforced: source, proposal: source, cases };
      if (flags.base === undefined) await refuseToReplace(ask, slot, replaced);
      const { despiteCases = false } = flags;
      await change(
        ask,
        flags,
        slot,
        flags.trial ? { action: 'trial', source, cases } : { action: 'enforce', source, cases, despiteCases },
      );
    });
}

export function rollbackCommand(): Command {
  return addChangeOptions(new Command('rollback'))
    .description('put the version before back in force')
    .option('--to <version>', 'an earlier version, by its name')
    .action(async (flags: ChangeFlags & { to?: string }) => {
      const ask = collectorAt(flags);
      const slot = await readSlot(ask, flags);
      const to = slot.history.find(({ version }) => version === flags.to)?.textId ?? undefined;
      if (flags.to !== undefined && !to) throw new UserError('The history has no version of the name given with --to.');
      await change(ask, flags, slot, { action: 'roll_back', to });
    });
}

export function pullCommand(): Command {
  return addPlaceOptions(new Command('pull'), true)
    .description('print the exact text of the policy in force')
    .action(async (flags: ChangeFlags) => {
      const ask = collectorAt(flags);
      const slot = await readSlot(ask, flags);
      const inForce = slot.enforced ?? slot.inherited;
      if (!inForce) throw new UserError(terminalText(`The collector holds no policy for ${describePlace(slot)}.`));
      const { source, hidden, version } = await readSource(ask, inForce.id);
      const why = hidden === 'key_missing' ? 'its redaction key is missing' : 'only a publisher may read those';
      if (hidden) throw new UserError(`The policy holds sensitive values, and ${why}.`);
      process.stdout.write(process.stdout.isTTY ? source.split('\n').map(terminalText).join('\n') : source);
      console.error(terminalText(`Version ${version}, revision ${slot.revision}.`));
    });
}

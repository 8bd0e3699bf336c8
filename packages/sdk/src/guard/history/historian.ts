import type { ModelRequest } from '../../messages/model-exchange.ts';
import type { History } from '../../policy/facts.ts';
import type { Policy } from '../../policy/policy.ts';
import type { Wording } from '../../policy/schema.ts';
import type { GatedToolCall } from '../../record/gate/gate.ts';
import type { GatedTurn, Site } from '../../record/gate/gated-turn.ts';
import type { Sighting } from '../../record/gate/sighting.ts';
import type { Ticket } from '../../record/gate/ticket.ts';
import { warnOnce } from '../../warn.ts';
import { snapshotArguments } from '../snapshot.ts';
import { GAPS } from './bounds.ts';
import { packHistory, unpackHistory } from './carried-history.ts';
import { originsAt } from './origins-at.ts';
import { newTextsOf, readPrompt } from './read-prompt.ts';
import { StepReader } from './read-steps.ts';
import { Results } from './results.ts';
import type { Needs } from './session-memory.ts';
import { Sessions } from './sessions.ts';
import { StrayTexts } from './stray-texts.ts';
import { addInput, type Thread } from './thread.ts';
import { Threads } from './threads.ts';

/** This process's memory of its sessions. It is told what happens, and gives each check its history. */
export class Historian {
  readonly #sessions: Sessions;
  readonly #strays: StrayTexts;
  readonly #threads: Threads;
  readonly #results: Results;
  readonly #steps: StepReader;

  constructor(needs: Needs, policy: Policy, clock: () => number) {
    this.#sessions = new Sessions(needs, clock);
    this.#strays = new StrayTexts(clock);
    this.#threads = new Threads(this.#sessions, this.#strays);
    this.#results = new Results(policy);
    this.#steps = new StepReader(this.#sessions, this.#results);
  }

  /** Takes the policy that is in force from now on, and the words in which a call may be refused under it. */
  follow(policy: Policy, refusals: Wording[]): void {
    this.#results.follow(
      policy,
      refusals.flatMap((each) => (typeof each === 'string' ? each : [each.en, each.zh])),
    );
  }

  /** The history for a check there. */
  before(site: Site, ticket?: Ticket): History {
    const { memory, request, unread } = this.#threads.at(site);
    const now: History = {
      // A tool that a model asks for in plain text runs between turns.
      request: request ?? unread ?? (site.turn ? undefined : memory.request),
      calls: [...memory.calls],
      origins: originsAt(site, memory),
      gap: memory.gap ?? (site.turn?.root.past?.isDelegated ? GAPS.elsewhere : undefined),
    };
    return ticket?.state.history ? unpackHistory(ticket.state.history, now) : now;
  }

  /** For the ticket of a call. */
  carry(call: GatedToolCall): string | undefined {
    return packHistory(this.before(call), snapshotArguments(call.arguments).value);
  }

  startTurn(turn: GatedTurn): void {
    const site = { turn, scope: turn.scope, within: turn.within };
    this.#update(site, ({ memory }) => {
      if (this.#threads.isSubAgent(site)) memory.addWords(turn.input);
    });
  }

  endTurn(turn: GatedTurn): void {
    if (!turn.parent && !turn.within && !turn.askedBy)
      this.#sessions.release(this.#threads.at({ turn, scope: turn.scope }).memory);
  }

  witness(site: Site, sighting: Sighting): void {
    this.#update(site, (thread) => {
      if (sighting.kind === 'prompt') this.#read(thread, site, sighting.request);
      else {
        if (thread.unread !== undefined) addInput(thread, thread.unread);
        this.#steps.take(thread, site, sighting);
        if (!site.turn && !site.within && thread.memory.key === undefined) this.#strays.keep(thread.memory);
      }
    });
  }

  close(): void {
    this.#sessions.close();
  }

  #read(thread: Thread, site: Site, request: ModelRequest): void {
    const stored = request.follows === undefined ? [] : this.#threads.follow(thread, request.follows);
    const task = this.#threads.isSubAgent(site) ? this.#taskAt(thread, site) : undefined;
    this.#strays.adopt(thread.memory, () => newTextsOf(request));
    readPrompt(thread, this.#results, { request, task, stored });
    const { memory, resultsDue } = thread;
    if (memory.keepsCalls && memory.log.shown < resultsDue && !memory.gap) memory.miss(GAPS.elsewhere);
  }

  #taskAt({ isDelegated, open }: Thread, site: Site): string[] {
    const unhooked = isDelegated ? open.map(({ args }) => args) : [];
    return [site.turn?.input ?? '', ...this.#steps.argumentsAround(site), ...unhooked];
  }

  /** A fault here never reaches the agent, and never leaves a history that looks whole. */
  #update(site: Site, change: (thread: Thread) => void): void {
    const thread = this.#threads.at(site);
    try {
      change(thread);
    } catch (error) {
      thread.memory.miss(GAPS.unread);
      warnOnce('history', `A part of a session could not be read, so rules that need its history deny: ${error}`);
    }
    this.#sessions.keep(thread.memory);
    if (site.turn ? site.turn.root.ended : !site.within) this.#sessions.release(thread.memory);
  }
}

// These commands go through a running collector and its roles, so that CI needs a token and no database.
import { type Command, Option } from 'commander';
import type { Place } from '../../features/policies/place.ts';
import { terminalText } from '../../model/terminal-text.ts';
import { UserError } from '../../model/user-error.ts';
import { readAddress } from '../flag-values.ts';

const DEFAULT_ENDPOINT = 'http://127.0.0.1:4318';
const TIMEOUT_MS = 60_000;

export interface PlaceFlags {
  endpoint: string;
  agent?: string;
  environment?: string;
}

export type Ask = <Answer>(method: 'GET' | 'POST' | 'DELETE', path: string, body?: object) => Promise<Answer>;

/** The agent and the environment have no variables: one that is set for an agent must not aim a command. */
export function addPlaceOptions(command: Command, needsAgent: boolean): Command {
  return command
    .addOption(new Option('--agent <name>', "the agent's name").makeOptionMandatory(needsAgent))
    .option('--environment <name>', 'such as production (default: every environment)')
    .addOption(new Option('--endpoint <url>', 'the collector').env('NAVLOG_ENDPOINT').default(DEFAULT_ENDPOINT));
}

export const describePlace = ({ agent, environment }: Partial<Record<keyof Place, string | null>>): string =>
  `${agent ?? 'every agent'} in ${environment ?? 'every environment'}`;

export const print = (text: string): void => console.log(terminalText(text));

export function collectorAt({ endpoint }: PlaceFlags): Ask {
  const url = readAddress('--endpoint', endpoint || DEFAULT_ENDPOINT, DEFAULT_ENDPOINT, 'Set NAVLOG_TOKEN.');
  const root = url.origin + url.pathname.replace(/(\/v1\/traces)?\/*$/, '');
  const token = process.env.NAVLOG_TOKEN?.trim();
  if (!token || !/^[!-~]+$/.test(token))
    throw new UserError(
      'Set NAVLOG_TOKEN to a token with the publisher role, or to the secret in the link that an open collector printed.',
    );
  return async (method, path, body) => {
    const response = await fetch(`${root}/api/v1/${path}`, {
      method,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    }).catch(({ cause, name }) => {
      throw new UserError(`The collector at ${root} did not answer (${cause?.code ?? name}). Name it with --endpoint.`);
    });
    if (response.status === 204) return undefined;
    const answer = await response.json().catch(() => undefined);
    if (response.ok && answer) return answer;
    const message: string = answer?.message ?? `${root} answered ${response.status}, and not as a collector does.`;
    throw new UserError(message.split('\n').map(terminalText).join('\n'));
  };
}

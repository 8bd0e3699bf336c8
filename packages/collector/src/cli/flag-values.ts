import { InvalidArgumentError } from 'commander';
import { UserError } from '../model/user-error.ts';

export function parseCount(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

/** Not one of commander's parsers, whose errors quote the value, and so a password in it. */
export function readAddress(flag: string, text: string, example: string, insteadOfPassword: string): URL {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) throw new UserError(`${flag} must be an address such as ${example}.`);
  if (url.username || url.password) throw new UserError(`${flag} may hold no user or password. ${insteadOfPassword}`);
  return url;
}

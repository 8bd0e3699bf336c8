import { isIPv4, isIPv6 } from 'node:net';
import { eachMatch, endOf, type Finding } from './finding.ts';
import { isVersion } from './references.ts';

const V4 = /(?<![A-Za-z\d]|\d\.)\d{1,3}\.\d{1,3}\.\d{1,3}\.\d{1,3}(?![A-Za-z\d]|\.\d)/g;
const V6 = /(?<![A-Za-z\d]|(?<![g-z]\w{0,8}):)[\da-f]{1,4}(?::{1,2}[\da-f]{1,4}){1,7}(?:::)?(?![A-Za-z\d]|:[\da-f])/gi;
const MAY_HOLD_V6 = /::|:[\da-f]{1,4}:[\da-f]{1,4}:/i;
/** Loopback, unspecified, masks and whole networks point at nobody. */
const NOBODY = /^(?:127|0|255)\.|\.0\.0$/;

export function findIpAddresses(text: string, found: Finding[]): void {
  const add = (match: RegExpExecArray): number => found.push({ kind: 'ip', start: match.index, end: endOf(match) });
  eachMatch(V4, text, (match) => {
    if (isIPv4(match[0]) && !NOBODY.test(match[0]) && !isVersion(text, match.index)) add(match);
  });
  if (!MAY_HOLD_V6.test(text)) return;
  eachMatch(V6, text, (match) => {
    // A first group of four sets it apart from slices, scopes and fingerprints.
    if (/^\w{4}:/.test(match[0]) && /\d/.test(match[0]) && isIPv6(match[0])) add(match);
  });
}

import { createHash } from 'node:crypto';
import type { Policy, Trust } from '../policy.ts';
import type { PolicyData } from '../schema.ts';

function kindsOf({ sources }: PolicyData): { document: boolean; memory: boolean } {
  return { document: sources?.documents?.untrusted ?? true, memory: sources?.memories?.untrusted ?? false };
}

export function canDistrust(data: PolicyData): boolean {
  return Object.values(kindsOf(data)).includes(true) || Object.values(data.tools ?? {}).some((tool) => tool.untrusted);
}

/** Policies that distrust the same sources get the same text, whatever else differs. */
function marksOf(data: PolicyData): string {
  const tools = Object.entries(data.tools ?? {}).map(([name, { untrusted = false }]) => ({ name, untrusted }));
  const marked = tools.filter(({ untrusted }) => untrusted).map(({ name }) => name);
  // Any other entry may take a tool away from a wildcard.
  const deciding = marked.some((name) => name.includes('*')) ? tools : marked.sort();
  const hash = createHash('sha256').update(JSON.stringify([kindsOf(data), deciding]));
  // In letters, so that redaction never takes it for a number or a key.
  return Array.from(hash.digest().subarray(0, 10), (byte) => String.fromCharCode(97 + (byte % 26))).join('');
}

export function compileTrust(data: PolicyData, tool: Policy['tool']): Trust {
  const kinds = kindsOf(data);
  const statedDistrust: Trust['statedDistrust'] = ({ via, name }) => {
    if (via === 'result') return name === undefined ? undefined : tool(name, undefined)?.untrusted;
    return data.sources?.[via === 'document' ? 'documents' : 'memories']?.untrusted;
  };
  return {
    statedDistrust,
    distrusts: (source) => (source.via === 'result' ? statedDistrust(source) === true : kinds[source.via]),
    marks: marksOf(data),
  };
}

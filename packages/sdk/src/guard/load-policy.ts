import { readFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import { FileError } from '../policy/file-error.ts';
import { parsePolicy } from '../policy/parse-policy.ts';
import type { Policy } from '../policy/policy.ts';

export async function loadPolicy(policy: string | URL | object, functions: readonly string[]): Promise<Policy> {
  if (typeof policy !== 'string' && !(policy instanceof URL)) return parsePolicy(policy, { functions });
  const fileName = typeof policy === 'string' ? policy : fileURLToPath(policy);
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(fileName));
  } catch (error) {
    // Read with replacement characters, a Chinese pattern would load and then never match.
    const problem =
      error instanceof TypeError ? 'Save the policy as UTF-8' : `Cannot read the policy (${(error as Error).message})`;
    throw new FileError(fileName, null, [], problem);
  }
  return parsePolicy(text, { fileName, functions });
}

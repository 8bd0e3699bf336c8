import { readFileSync } from 'node:fs';
import { UserError } from '../model/user-error.ts';

export function readText(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UserError(
      `Cannot read ${file}: ${code === 'ERR_ENCODING_INVALID_ENCODED_DATA' ? 'save it as UTF-8' : message}`,
    );
  }
}

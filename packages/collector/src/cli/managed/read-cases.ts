import { parseDocument } from 'yaml';
import { parseCases } from '../../features/backtest/cases/case-file.ts';
import { caseYaml } from '../../features/backtest/cases/case-yaml.ts';
import { readText } from '../read-text.ts';

/** Several files of cases become one list. A mistake is reported with its own file and line. */
export function readCases(files: string[]): string {
  const texts = files.map(readText);
  for (const [index, text] of texts.entries()) parseCases(text, files[index] ?? '');
  if (texts.length === 1) return texts.join('');
  return texts.flatMap((text) => parseDocument(text, { intAsBigInt: true, merge: true }).toJS().map(caseYaml)).join('');
}

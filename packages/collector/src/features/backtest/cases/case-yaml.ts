import { Document, visit } from 'yaml';

/** One case as an item of a file. What it holds of a trace is read back as it was. */
export function caseYaml(saved: object): string {
  const document = new Document([saved], { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_, scalar) {
      // As a bare key it would merge its value into the map around it.
      if (scalar.value === '<<') scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return document.toString({ lineWidth: 0 });
}

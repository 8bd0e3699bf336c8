/**
 * Carries an edit of a redacted text over to the exact one: each line that was left as it stood gets its values back.
 * A line that was edited keeps its markers, as do all if the two texts do not match line for line.
 */
export function restoreLines(edited: string, redacted: string, exact: string): string {
  const linesOf = (text: string): string[] => text.split(/\r?\n/);
  const [before, after] = [linesOf(redacted), linesOf(exact)];
  if (edited === redacted) return exact;
  if (before.length !== after.length) return edited;
  const restored = new Map<string, string>();
  for (const [index, line] of before.entries()) {
    const value = after[index] ?? line;
    // Two spellings of one value have the same marker, and then nothing tells which was meant.
    restored.set(line, (restored.get(line) ?? value) === value ? value : line);
  }
  return linesOf(edited)
    .map((line) => restored.get(line) ?? line)
    .join('\n');
}

/** What names are compared by: letter case, width, spacing and invisible characters do not make a second person. */
export const personOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{C}\p{Default_Ignorable_Code_Point}]/gu, '');

/** What `spellOut` writes, such as `‹U+202E›` or `‹U+0020 ×40›`. In its result, nothing else has this form. */
export const SPELLED = /‹U\+[0-9A-F]{4,6}(?: ×\d+)?›/;

/** A whole emoji may hold joiners, selectors and tags. The look-ahead spares most characters the long list. */
export const EMOJI = String.raw`(?=\p{Extended_Pictographic}|[#*0-9]\uFE0F)\p{RGI_Emoji}`;
/** Three symbols are drawn as blanks although no property says so. */
export const INVISIBLE = String.raw`[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800\uFFFC\u{1D159}]`;
/** One that would join what stands before the text, or a pile that would cover the lines around it. */
const STRAY_MARK = String.raw`\p{M}(?<=(?:^|\p{M}{4}).)`;
/** Cyrillic, Greek and Armenian letters, and under each the Latin one that it is drawn as. */
const TWINS = 'аеорсухіјѕһԁԛԝӏАВЕКМНОРСТУХІЈЅονρϳΑΒΕΖΗΙΚΜΝΟΡΤΥΧօսո';
const LATIN = 'aeopcyxijshdqwlABEKMHOPCTYXIJSovpjABEZHIKMNOPTYXoun';
/** Such a letter in a Latin word. The letter of an escape, as in `\n`, makes no word. */
const DISGUISED = String.raw`[${TWINS}](?:(?<=[A-Za-z](?<!\\[nrt])[${TWINS}]{1,20})|(?=[${TWINS}]{0,20}[A-Za-z]))`;
const SUSPECT = new RegExp(String.raw`(${EMOJI})|([ \t\n]+)|${INVISIBLE}|${STRAY_MARK}|${DISGUISED}|‹(?=[Uu]\+)`, 'gv');
const SPELLED_OR_FOREIGN = new RegExp(`(${SPELLED.source})|[^ -~]`, 'gu');
const REPEATED = /(‹U\+[0-9A-F]+)›(?:\1›){1,9999}/g;

const MAX_INDENT = 40;
const MAX_BREAKS = 3;

const codeOf = (character: string): string =>
  `‹U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`;

function spell(text: string, isSeen: (blanks: string, at: number) => boolean): string {
  return text
    .replace(SUSPECT, (found: string, emoji: string | undefined, blanks: string | undefined, at: number) =>
      emoji || (blanks && isSeen(blanks, at)) ? found : Array.from(found, codeOf).join(''),
    )
    .replace(REPEATED, (run, start: string) => `${start} ×${run.length / (start.length + 1)}›`);
}

/**
 * A name or a value as one line in which every character can be seen. Of blanks, only a single space between words stays.
 * Different texts give different results.
 */
export const spellOut = (text: string): string =>
  spell(text, (blanks, at) => blanks === ' ' && at > 0 && at < text.length - 1);

/** The same for a passage, which keeps its lines and their indents, unless they could push what follows out of sight. */
export const spellOutPassage = (text: string): string =>
  spell(text, (blanks) => blanks.length <= MAX_INDENT && blanks.split('\n').length <= MAX_BREAKS + 1);

/** Leaves only ASCII as it is, for a name that must be told from another that looks the same. */
export const spellOutFully = (text: string): string =>
  spellOut(text).replace(SPELLED_OR_FOREIGN, (found, spelled?: string) => spelled ?? codeOf(found));

/** Texts that are drawn alike mostly give the same result. */
export const likenessOf = (text: string): string =>
  text.normalize('NFKC').replace(/[^ -~]/g, (letter) => LATIN[TWINS.indexOf(letter)] ?? letter);

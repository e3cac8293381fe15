// Finds where a page repeats a secret: in a picture of the card, a summary, an attribute or an address.

import { SECRET, says } from "./names.js";
import { isCardLength, plain } from "./numbers.js";

const WITHHELD = "(not shown)";
/** In characters, as the next three. Anything shorter is everywhere by chance. */
const MIN_ECHO = 3;
/** A word this long is the secret wherever it stands, and so is a shorter one that has a digit. */
const MIN_DISTINCT = 8;
const MIN_DISTINCT_WITH_DIGIT = 6;
/** With this many and a digit, it is the secret within a longer word too. */
const MIN_UNMISTAKABLE = 12;
/** How far before a short secret its name may stand. */
const NAME_REACH = 40;
/** What may part the groups of a number, once the text is `plain`, and what shows nothing. */
const SKIPPED = /[ +\u00ad\u200b\p{Cc}]/gu;
const IN_WORD = /^[a-z\d]{2}$/i;

const squeezed = (text: string): string => plain(text).replace(SKIPPED, "");

/** A picture of the card may part its groups with other marks than the user typed. */
function spellings(value: string): string[] {
  const digits = plain(value).replace(/\D/g, "");
  const groups = isCardLength(digits.length) && !/\p{Alphabetic}/u.test(value) ? digits.match(/.{1,4}/g) : null;
  return [squeezed(value), ...(groups ? ["", ".", "•"].map((mark) => groups.join(mark)) : [])];
}

export class Echoes {
  private readonly secrets: string[];

  constructor(values: string[]) {
    // Old forms have the word "Password" for a value, where newer ones have a placeholder.
    const isLabel = (value: string): boolean => value === "password" || !/^\p{Lowercase}/u.test(value);
    const isHint = (value: string): boolean =>
      /^[\p{Alphabetic} ]*$/u.test(value) && isLabel(value) && Boolean(says(value) & SECRET);
    const isTelling = (value: string): boolean => (value.match(/[\p{Alphabetic}\p{N}]/gu)?.length ?? 0) >= MIN_ECHO;
    this.secrets = [...new Set(values.filter((value) => isTelling(value) && !isHint(value)).flatMap(spellings))];
  }

  /** Texts that follow each other, without the secrets, which may be spaced in another way or spread over several. */
  blank(texts: string[], isOfField = false): string[] {
    const stream = this.secrets.length > 0 ? texts.map(squeezed).join("") : "";
    const found = this.secrets.filter((secret) => stream.includes(secret));
    if (found.length === 0) return texts;
    const plains = texts.map(plain);
    // For each character of the stream: its text, and its place there.
    const places = plains.flatMap((text, piece) =>
      Array.from(text.replace(SKIPPED, " ").matchAll(/[^ ]/g), ({ index }) => ({ piece, index })),
    );
    const blanked = texts.map((text) => text.split(""));
    const isGlued = (at: number): boolean => {
      const { piece = 0, index = 0 } = places[at] ?? {};
      return index > 0 && IN_WORD.test(plains[piece].slice(index - 1, index + 1));
    };
    for (const secret of found) {
      const [length, hasDigit] = [Array.from(secret).length, /\d/.test(secret)];
      for (let start = stream.indexOf(secret); start >= 0; start = stream.indexOf(secret, start + secret.length)) {
        const end = start + secret.length;
        const [first, last] = [places[start], places[end - 1]];
        const [isWord, isInOne] = [!isGlued(start) && !isGlued(end), first.piece === last.piece];
        const isWhole = places[start - 1]?.piece !== first.piece && places[end]?.piece !== last.piece;
        // A short one is all that an element says, or its text says what it is, as in "CVC 083".
        const text = texts[first.piece];
        const isNamed = (says(text) | says(text.slice(Math.max(first.index - NAME_REACH, 0), first.index))) & SECRET;
        let isEcho = isWord && isInOne && !isOfField && (isWhole || Boolean(isNamed));
        if (length >= MIN_DISTINCT) isEcho = isWord || (hasDigit && length >= MIN_UNMISTAKABLE);
        else if (length >= MIN_DISTINCT_WITH_DIGIT && hasDigit) isEcho = isWord && (isInOne || isWhole);
        if (!isEcho) continue;
        for (let { piece } = first; piece <= last.piece; piece++) {
          const from = piece === first.piece ? first.index : 0;
          blanked[piece].fill("", from, piece === last.piece ? last.index + 1 : undefined);
        }
        blanked[first.piece][first.index] = WITHHELD;
      }
    }
    return blanked.map((characters) => characters.join(""));
  }

  /** Another field may have the same short number, and mean something else by it. */
  isIn(attribute: string, isOfField: boolean): boolean {
    if (this.secrets.length === 0) return false;
    const bytes = (run: string): Uint8Array =>
      Uint8Array.from(run.slice(1).split("%"), (it) => Number.parseInt(it, 16));
    const decoded = attribute.replace(/(?:%[\da-f]{2})+/gi, (run) => new TextDecoder().decode(bytes(run)));
    return [...new Set([attribute, decoded])].some((text) => this.blank([text], isOfField)[0] !== text);
  }
}

// Card numbers, by their shape.

/** ISO/IEC 7812, without the shortest numbers, which are rare and look like phone numbers. */
const [MIN_CARD_DIGITS, MAX_CARD_DIGITS] = [13, 19];
/** The first digit gives the industry. An ISBN starts with 9, and a time in milliseconds with 1. */
const ISSUER = /^[2-68]/;

export const isCardLength = (count: number): boolean => count >= MIN_CARD_DIGITS && count <= MAX_CARD_DIGITS;

/** Full-width, Arabic, Persian and Devanagari digits as ASCII, and any space or dash as a space. No length changes. */
export function plain(text: string): string {
  const digit = (c: string): string => String((c.charCodeAt(0) - (c >= "\u0966" && c <= "\u096f" ? 6 : 0)) % 16);
  return text
    .replace(/[-\s\u2010-\u2015\u2212\uff0d]/g, " ")
    .replace(/[\uff10-\uff19\u0660-\u0669\u06f0-\u06f9\u0966-\u096f]/g, digit);
}

/** The digits of a value that has nothing else but separators, else nothing. */
export function digits(value: string): string {
  const rest = plain(value).replace(/[ ._]/g, "");
  return /^\d*$/.test(rest) ? rest : "";
}

/** Whether the value is set out as a card prints its number, even if a digit is wrong, missing or extra. */
export function isGroupedAsCard(value: string): boolean {
  const lengths = plain(value).trim().split(/ +/).map((group) => group.length);
  return ISSUER.test(digits(value)) && /^4,(?:4,4,(?:[1-5]|4,[1-3])|6,[45])$/.test(lengths.join());
}

/** The first groups of digits in a row that, taken together, are a valid card number. */
export function cardNumber(value: string): string | undefined {
  for (const run of plain(value).split(/[^\d .]/)) {
    const groups = run.match(/\d+/g) ?? [];
    for (let end = 1; end <= groups.length; end++) {
      for (let start = Math.max(0, end - MAX_CARD_DIGITS); start < end; start++) {
        const number = groups.slice(start, end).join("");
        if (isCardLength(number.length) && ISSUER.test(number) && passesLuhn(number)) return number;
      }
    }
  }
  return undefined;
}

function passesLuhn(number: string): boolean {
  const products = Array.from(number).toReversed().map((digit, at) => Number(digit) * (1 + (at % 2)));
  return products.reduce((sum, product) => sum + Math.floor(product / 10) + (product % 10), 0) % 10 === 0;
}

/** At four bytes each, well inside the 255 bytes that file systems allow. */
const MAX_CHARS = 60;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|(?:com|lpt)\p{N})$/iu;

/** A title is the page's to choose, so only its letters and digits are used. */
export function fileName(title: string | null): string {
  const visible = (title ?? "").normalize("NFC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
  const words = visible.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
  const name = [...words.join("-")].slice(0, MAX_CHARS).join("").replace(/-$/, "") || "page";
  return WINDOWS_DEVICE.test(name) ? `${name}-page.md` : `${name}.md`;
}

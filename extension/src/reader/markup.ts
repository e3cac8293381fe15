// Markup of our own, on a page that may require Trusted Types.

interface Policy {
  createHTML(html: string): string;
}

declare const trustedTypes: { createPolicy(name: string, rules: Policy): Policy };

let policy: Policy | undefined;

/**
 * Only for the panel's own files, and for snapshots. A content script needs no policy, and may be forbidden to make
 * one. A userscript may need one.
 */
export function withMarkup<T>(html: string, parse: (html: string) => T): T {
  try {
    return parse(policy?.createHTML(html) ?? html);
  } catch {
    policy ??= trustedTypes.createPolicy("pagelens", { createHTML: (text) => text });
    return parse(policy.createHTML(html));
  }
}

/** A copy of the page that loads and runs nothing. */
export function inertCopy(html: string): Document {
  return withMarkup(html, (markup) => new DOMParser().parseFromString(markup, "text/html"));
}

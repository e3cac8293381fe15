// Shows and removes the selector that the core's `remember` stores for a whole site. The core alone applies rules.

interface Rule {
  site: string;
  path?: string;
  selector?: string;
  exclude?: string[];
  kind?: string;
}

/** The name that a rule has for the page's site; empty for a local file. */
export function siteOf(url: string | null): string {
  return (URL.parse(url ?? "")?.hostname ?? "").replace(/^www\./, "");
}

function parse(rules: string): { rules: Rule[] } {
  return JSON.parse(rules.trim() || '{"rules": []}');
}

const isFor = (rule: Rule, site: string): boolean => !rule.path && siteOf(`http://${rule.site}`) === site;

export function rememberedSelector(rules: string, site: string): string {
  return parse(rules).rules.findLast((rule) => isFor(rule, site) && rule.selector)?.selector ?? "";
}

export function forgetSelector(rules: string, site: string): string {
  const all = parse(rules);
  all.rules = all.rules.flatMap((rule) => {
    if (!isFor(rule, site)) return [rule];
    delete rule.selector;
    return rule.exclude?.length || rule.kind ? [rule] : [];
  });
  return all.rules.length ? `${JSON.stringify(all, null, 2)}\n` : "";
}

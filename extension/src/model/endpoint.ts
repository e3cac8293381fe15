/** Where requests go, from a base address such as `http://localhost:11434/v1` or from the full one. */
export function completionsUrl(endpoint: string): URL {
  const url = URL.parse(endpoint);
  if (!url || !/^https?:$/.test(url.protocol) || /[*%]/.test(url.hostname)) {
    throw new Error("The endpoint must be an http or https address, such as http://localhost:11434/v1.");
  }
  if (url.username || url.password) throw new Error("Leave the user name and password out of the endpoint; set a key.");
  url.pathname = url.pathname.replace(/(?:\/chat\/completions)?\/*$/, "/chat/completions");
  return url;
}

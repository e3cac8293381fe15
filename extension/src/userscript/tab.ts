// The page that the userscript runs in.

import { randomId } from "../base.js";
import type { Tab } from "../host.js";
import { reader } from "../reader/index.js";

/** In the page's own world, far from the manager's functions and so from the key. Events carry strings between them. */
function evaluate(expression: string): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const channel = randomId();
  const tell = `(detail) => document.dispatchEvent(new CustomEvent("${channel}", { detail }))`;
  let hasStarted = false;
  const listener = (event: Event): void => {
    if (hasStarted) resolve(String((event as CustomEvent).detail));
    hasStarted = true;
  };
  document.addEventListener(channel, listener);
  GM_addElement("script", { textContent: `(${tell})("");Promise.resolve(${expression}).then(${tell});` })?.remove();
  if (!hasStarted)
    reject(new Error("The script did not start. It has a syntax error, or the page's policy forbids it."));
  return promise.finally(() => document.removeEventListener(channel, listener));
}

export const tab: Tab = {
  call: async (method, ...given) => Reflect.apply(reader[method], reader, given),
  loaded: async () => {},
  evaluate,
  draw(region) {
    const library = GM_getResourceText("draw.js");
    return evaluate(`(() => {${library}\nreturn pagelensDraw.draw(${JSON.stringify(region)}); })()`);
  },
};

export function onNavigated(listener: () => void): void {
  const { navigation } = globalThis as { navigation?: EventTarget };
  if (navigation) navigation.addEventListener("currententrychange", listener);
  else addEventListener("popstate", listener);
}

import type { Network } from "../host.js";

/** The optional permission that reaching an address takes: its one host. */
export function permissionFor({ protocol, hostname }: URL): { origins: [string] } {
  return { origins: [`${protocol}//${hostname}/*`] };
}

export const network: Network = {
  mayReach: (url) => chrome.permissions.contains(permissionFor(url)),
  askToReach: (url) => chrome.permissions.request(permissionFor(url)),
  giveUp: async (url) => void (await chrome.permissions.remove(permissionFor(url))),
  // The cache may hold what was fetched with the user's cookies.
  fetch: (url, request) => fetch(url, { ...request, redirect: "manual", cache: "no-store" }),
};

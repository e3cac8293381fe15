// What the userscript uses of Tampermonkey's and Violentmonkey's functions. bundle.mjs grants each that is named here.

declare function GM_getValue(key: string): unknown;
declare function GM_setValue(key: string, value: unknown): void;
declare function GM_deleteValue(key: string): void;
declare function GM_listValues(): string[];
declare function GM_addValueChangeListener(key: string, listener: () => void): void;
declare function GM_getResourceText(name: string): string;
/** Violentmonkey gives a `blob:` address unless `asBlob` is false. Tampermonkey always gives a `data:` one. */
declare function GM_getResourceURL(name: string, asBlob: false): string;
declare function GM_addElement(tag: "script", attributes: { textContent: string }): HTMLElement | undefined;
declare function GM_setClipboard(text: string): void;
declare function GM_xmlhttpRequest(details: {
  url: string;
  method: string;
  headers: Record<string, string>;
  data?: string;
  anonymous: boolean;
  redirect: "manual";
  responseType: "arraybuffer";
  onprogress(progress: { loaded: number }): void;
  onload(response: { status: number; responseHeaders: string; response: ArrayBuffer | null; finalUrl?: string }): void;
  onerror(): void;
}): { abort(): void };

declare const GM_info: { isIncognito?: boolean };

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "*.html" {
  const text: string;
  export default text;
}

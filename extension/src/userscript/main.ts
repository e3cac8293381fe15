// The userscript. Until its button is pressed, it builds no panel and loads no WebAssembly.

import { init } from "pagelens-wasm";

import { fromDataUrl, messageOf } from "../base.js";
import { useHost } from "../host.js";
import { byId, showView, startNavigation, useRoot } from "../panel/dom.js";
import { showNotice } from "../panel/page-view.js";
import { type Panel, startPanel } from "../panel/start.js";
import { buildPanel, root, showButton } from "./frame.js";
import { network } from "./network.js";
import { files, memory, storage } from "./storage.js";
import { onNavigated, tab } from "./tab.js";

/** The smallest module there is. */
const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

let panel: Promise<Panel | undefined> | undefined;

async function loadCore(): Promise<void> {
  await WebAssembly.compile(EMPTY_MODULE).catch((cause: unknown) => {
    const advice = "The pagelens extension works on such pages.";
    throw new Error(`Its content security policy forbids WebAssembly, which pagelens needs. ${advice}`, { cause });
  });
  await init(await fromDataUrl(GM_getResourceURL("pagelens.wasm", false)).arrayBuffer()).catch((cause: unknown) => {
    throw new Error("The manager lacks pagelens.wasm. Install the script again, with that file beside it.", { cause });
  });
}

async function start(): Promise<Panel | undefined> {
  buildPanel(byId("frame"));
  startNavigation();
  try {
    await loadCore();
  } catch (cause) {
    showView("page");
    showNotice("pagelens cannot run on this page", messageOf(cause), true);
    byId("page-view").ariaBusy = "false";
    for (const part of root.querySelectorAll<HTMLElement>("nav, header, #exports")) part.hidden = true;
    return undefined;
  }
  const copy = async (text: string): Promise<void> => GM_setClipboard(text);
  useHost({ storage, memory, files, network, tab, isPrivate: GM_info.isIncognito ?? false, onNavigated, copy });
  return startPanel();
}

async function toggle(): Promise<void> {
  const opens = byId("frame").hidden !== false;
  byId("frame").hidden = !opens;
  byId("launcher").ariaExpanded = String(opens);
  if (!panel) panel = start();
  else if (opens) (await panel)?.read();
}

// An SVG or XML document has no place for a button.
if (document.documentElement instanceof HTMLHtmlElement) {
  useRoot(root);
  showButton(() => void toggle());
}

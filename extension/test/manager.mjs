// Stands in for a userscript manager. It runs the built script in an isolated world, with only the functions that its
// metadata grants. As in a manager, values outlast the page, and requests are made outside it.

import { readFileSync } from "node:fs";

const FOLDER = new URL("../userscript/dist/", import.meta.url);
const WORLD = "manager";

export const SCRIPT = readFileSync(new URL("pagelens.user.js", FOLDER), "utf8");
const metadata = (key) => [...SCRIPT.matchAll(new RegExp(`^// @${key} (.*)`, "gm"))].map(([, value]) => value);

/** Runs in that world. */
function functions(values, resources) {
  const listeners = [];
  const tell = (message) => toManager(JSON.stringify(message));
  const resource = (name) => (tell({ used: name }), resources[name]);
  globalThis.requests = [];
  return {
    GM_getValue: (key) => structuredClone(values[key]),
    GM_setValue(key, value) {
      values[key] = JSON.parse(JSON.stringify(value));
      tell({ values });
      for (const [watched, listener] of listeners) if (watched === key) listener();
    },
    GM_deleteValue: (key) => delete values[key] && tell({ values }),
    GM_listValues: () => Object.keys(values),
    GM_addValueChangeListener: (...given) => listeners.push(given),
    GM_getResourceText: resource,
    GM_getResourceURL: resource,
    GM_addElement: (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields)),
    GM_setClipboard: (copied) => tell({ copied }),
    GM_xmlhttpRequest(details) {
      tell({ request: details, serial: requests.push(details) - 1 });
      return { abort() {} };
    },
  };
}

/** Follows redirects, as a manager may. */
async function answer({ url, method, headers, data, anonymous }) {
  const response = await fetch(url, {
    method,
    body: data,
    headers: { ...headers, ...(!anonymous && { cookie: "session=mine" }) },
  });
  const responseHeaders = Array.from(response.headers, (field) => field.join(": ")).join("\r\n");
  const body = [...new Uint8Array(await response.arrayBuffer())];
  return { status: response.status, responseHeaders, finalUrl: response.url, body };
}

export async function manage(tab) {
  const session = await tab.context().newCDPSession(tab);
  const manager = { values: {}, used: [], copied: undefined };
  session.on("Runtime.bindingCalled", async ({ payload, executionContextId: contextId }) => {
    const { request, serial, used, ...changes } = JSON.parse(payload);
    Object.assign(manager, changes);
    if (used) manager.used.push(used);
    if (!request) return;
    const load = ({ body, ...fields }) =>
      `requests[${serial}].onload({ ...${JSON.stringify(fields)}, response: new Uint8Array([${body}]).buffer })`;
    const expression = await answer(request).then(load, () => `requests[${serial}].onerror()`);
    await session.send("Runtime.evaluate", { expression, contextId }).catch(() => {});
  });
  await session.send("Runtime.enable");
  await session.send("Runtime.addBinding", { name: "toManager", executionContextName: WORLD });

  const resources = Object.fromEntries(
    metadata("resource").map((line) => {
      const [name, path] = line.split(" ");
      const bytes = readFileSync(new URL(path, FOLDER));
      return [
        name,
        name.endsWith(".js") ? String(bytes) : `data:application/octet-stream;base64,${bytes.toString("base64")}`,
      ];
    }),
  );

  /** Goes to `url`, and runs the script there. Gives the test what no page has: the closed root, as `panelRoot`. */
  manager.visit = async (url) => {
    await tab.goto(url);
    const { frame } = (await session.send("Page.getFrameTree")).frameTree;
    const world = await session.send("Page.createIsolatedWorld", { frameId: frame.id, worldName: WORLD });
    const granted = `{ ${metadata("grant")} }`;
    const given = `(${functions})(${JSON.stringify(manager.values)}, ${JSON.stringify(resources)})`;
    const expression = `((${granted}, GM_info) => {\n${SCRIPT}\n})(${given}, {})`;
    const { exceptionDetails } = await session.send("Runtime.evaluate", {
      expression,
      contextId: world.executionContextId,
    });
    if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
    const { result } = await session.send("Runtime.evaluate", {
      expression: "document.querySelector('pagelens-assistant')",
    });
    const { node } = await session.send("DOM.describeNode", { objectId: result.objectId, pierce: true });
    const { object } = await session.send("DOM.resolveNode", { backendNodeId: node.shadowRoots[0].backendNodeId });
    const functionDeclaration = "function () { globalThis.panelRoot = this }";
    await session.send("Runtime.callFunctionOn", { objectId: object.objectId, functionDeclaration });
  };
  return manager;
}

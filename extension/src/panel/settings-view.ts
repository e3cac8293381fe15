// The Settings view.

import { extract } from "pagelens-wasm";

import { host } from "../host.js";
import { completionsUrl } from "../model/endpoint.js";
import { type Settings, changeSettings, loadSettings, onSettingsChanged } from "../store/settings.js";
import { attempt, byId, on, toast } from "./dom.js";

const TEXTS = ["endpoint", "model", "rules"] as const;
const NUMBERS = [
  "maxInputChars",
  "maxReplyTokens",
  "timeoutSeconds",
  "maxSteps",
  "maxTaskSeconds",
  "maxTaskTokens",
  "inputPrice",
  "outputPrice",
  "maxChars",
] as const;
const SWITCHES = ["vision", "confirmActions"] as const;
/** The least that the core's own `read_page` takes. */
const MIN_CHARS = 500;

const field = (name: keyof Settings): HTMLInputElement => byId(name);

/** What the form was filled from. A field that differs has been edited. */
let shown: Settings | undefined;

export async function startSettingsView(): Promise<void> {
  on(byId("settings-form"), "submit", save);
  on(byId("remove-key"), "click", async () => {
    await changeSettings(() => ({ apiKey: "" }));
    toast("The key is removed");
  });
  onSettingsChanged(() => void attempt(show));
  await show();
}

async function show(): Promise<void> {
  const settings = await loadSettings();
  for (const name of [...TEXTS, ...NUMBERS]) {
    if (settings[name] !== shown?.[name]) field(name).value = String(settings[name]);
  }
  for (const name of SWITCHES) if (settings[name] !== shown?.[name]) field(name).checked = settings[name];
  shown = settings;
  // The key itself is never put back into the document.
  field("apiKey").placeholder = settings.apiKey ? "Saved" : "None";
  byId("remove-key").hidden = !settings.apiKey;
}

/** Only these are saved, so as not to undo what another panel has changed. */
function edits(): Partial<Settings> {
  const values = [
    ...TEXTS.map((name) => [name, name === "rules" ? field(name).value : field(name).value.trim()] as const),
    ...NUMBERS.map((name) => [name, field(name).valueAsNumber] as const),
    ...SWITCHES.map((name) => [name, field(name).checked] as const),
  ];
  const apiKey = field("apiKey").value.trim();
  return {
    ...Object.fromEntries(values.filter(([name, value]) => value !== shown?.[name])),
    ...(apiKey && { apiKey }),
  };
}

function check({ endpoint, model, apiKey, maxChars, rules }: Settings): void {
  if (endpoint && !model) throw new Error("Name the model too, as the endpoint calls it.");
  if (/[^!-~]/.test(apiKey)) throw new Error("The key holds a space or a character that no key has. Paste it again.");
  if (maxChars && maxChars < MIN_CHARS) throw new Error(`The length limit must be 0, or at least ${MIN_CHARS}.`);
  // The core judges the rules.
  extract("<p>", { rules });
}

const originOf = (endpoint: string): string => endpoint && completionsUrl(endpoint).origin;

async function save(): Promise<void> {
  const before = shown ?? (await loadSettings());
  const changes = edits();
  const after = { ...before, ...changes };
  check(after);
  // The browser asks only while the click is fresh, so nothing slow may come before this.
  if (after.endpoint && !(await host.network.askToReach(completionsUrl(after.endpoint)))) {
    throw new Error("Nothing was saved, since access to the endpoint's host was declined. Save again, and allow it.");
  }
  // A key is for the server that it was given with.
  const dropsKey = before.apiKey && !changes.apiKey && originOf(before.endpoint) !== originOf(after.endpoint);
  await changeSettings(() => (dropsKey ? { ...changes, apiKey: "" } : changes));
  field("apiKey").value = "";
  const [old, current] = [before, after].map(({ endpoint }) => URL.parse(endpoint));
  if (old && (old.protocol !== current?.protocol || old.hostname !== current.hostname)) await host.network.giveUp(old);
  toast(dropsKey ? "Saved, without the old endpoint's key" : "Saved");
}

import prompts from "../../../crates/cli/src/model/prompts.json";
import { host } from "../host.js";
import { onChangeUnder, read, write } from "./local.js";

const KEY = "settings";

const DEFAULTS = {
  scroll: false,
  wholePage: false,
  controls: false,
  comments: false,
  /** For the preview and the exports: a long article, and still something that a chat box takes. 0 is no limit. */
  maxChars: 50_000,
  /** JSON in the core's `rules` format. */
  rules: "",
  endpoint: "",
  model: "",
  apiKey: "",
  maxInputChars: prompts.max_input_chars,
  maxReplyTokens: prompts.max_reply_tokens,
  timeoutSeconds: prompts.timeout_seconds,
  /** The budgets of one task in Agent mode. */
  maxSteps: 20,
  maxTaskSeconds: 300,
  maxTaskTokens: 200_000,
  /** For a million tokens, in any currency. With both at 0, no cost is shown. */
  inputPrice: 0,
  outputPrice: 0,
  /** Some servers drop an image without a word, so only the user can say that the model sees none. */
  vision: true,
  confirmActions: false,
};

export type Settings = typeof DEFAULTS;

/** Only what the user has set is stored, so the rest follows the defaults of each release. */
export async function loadSettings(): Promise<Settings> {
  const [stored] = await read<Partial<Settings>>([KEY]);
  return { ...DEFAULTS, ...stored };
}

/** Under a lock, since each tab has a panel of its own. Fields that this release does not know are kept. */
export async function changeSettings(change: (current: Settings) => Partial<Settings>): Promise<void> {
  await host.storage.exclusively(KEY, async () => {
    const [stored] = await read<Partial<Settings>>([KEY]);
    await write({ [KEY]: { ...stored, ...change({ ...DEFAULTS, ...stored }) } });
  });
}

export function onSettingsChanged(listener: () => void): void {
  onChangeUnder(KEY, listener);
}

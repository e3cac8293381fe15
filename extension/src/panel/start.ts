// Starts the views that the extension and the userscript share.

import { AskView } from "./ask-view.js";
import { Chat } from "./chat.js";
import { attempt } from "./dom.js";
import { PageView } from "./page-view.js";
import { SavedView } from "./saved-view.js";
import { startSettingsView } from "./settings-view.js";

export interface Panel {
  /** Reads the page again, as the user has asked. */
  read(): void;
}

export function startPanel(): Panel {
  const pages = new PageView();
  const asking = new AskView(new Chat(), pages);
  new SavedView(asking).start();
  pages.read("asked");
  void attempt(() => Promise.all([asking.start(), startSettingsView()]));
  return { read: () => pages.read("asked") };
}

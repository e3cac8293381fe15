// A model that follows a script of moves, and reads nothing but what it is sent.

import { completion } from "./browser.mjs";

export const textOf = ({ content }) => (typeof content === "string" ? content : content[0].text);

export const move = (fields, more) => completion(JSON.stringify({ thought: "Next.", ...fields }), "stop", more);

/** An action's `on` is the name of a control, whose reference is looked up in the latest message that shows it. */
export function scripted(model, actions) {
  const refOf = (name) => {
    const shown = model.requests.at(-1).body.messages.slice(1).map(textOf).join("\n");
    return [...shown.matchAll(new RegExp(`\\[(e\\d+) \\S+ ${name}\\b`, "g"))].at(-1)?.[1] ?? `no ${name}`;
  };
  const reply = (action) => {
    if (!action.tool) return action;
    const { on, ...rest } = action;
    return () => move({ action: { ...rest, ...(on && { ref: refOf(on) }) } });
  };
  model.requests = [];
  model.replies = [...actions.map(reply), move({ done: "All done." })];
}

/** The last message of each request: the page and the task, and then each step's result. */
export const results = (model) => model.requests.map(({ body }) => textOf(body.messages.at(-1)));

export const images = (model) =>
  model.requests.flatMap(({ body }) => body.messages.flatMap(({ content }) => content[1]?.image_url?.url ?? []));

/** Runs in a page. Gives an image's size, and the nearest of a few colours at each point. */
export async function inspect([url, points]) {
  const bytes = Uint8Array.from(atob(url.split(",")[1]), (byte) => byte.charCodeAt(0));
  const bitmap = await createImageBitmap(new Blob([bytes]));
  const pen = new OffscreenCanvas(bitmap.width, bitmap.height).getContext("2d");
  pen.drawImage(bitmap, 0, 0);
  const names = ["black", "blue", "green", "cyan", "red", "magenta", "yellow", "white"];
  const colours = points.map(([x, y]) => {
    const [red, green, blue] = pen.getImageData(x, y, 1, 1).data.map((level) => level > 127);
    return names[4 * red + 2 * green + blue];
  });
  return { width: bitmap.width, height: bitmap.height, colours };
}

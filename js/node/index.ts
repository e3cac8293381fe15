// The entry point of `pagelens`.

import { useEngine } from "../common/api.js";
import { engine } from "./engine.js";

useEngine(engine);

export * from "../common/exports.js";

// What scripts/pack-tables.mjs writes.

import type { Table } from "./tables.js";

export const TABLES: readonly Table[];

// Stores the tables in a WASM module's constant data with like bytes together. js/wasm/tables.ts says why, and undoes it.

import { deflateRawSync } from "node:zlib";

const HEADER_BYTES = 8;
const DATA_SECTION = 11;
/** How finely the tables' ends are found. */
const BLOCK_BYTES = 2048;
/** About what a new table costs in compressed bytes, as its columns start with no history. */
const SWITCH_COST = 60;
/** The sizes of the numbers and structs that the tables hold. */
const WIDTHS = [1, 2, 3, 4, 5, 8, 9, 12, 16];
/** The sizes of the slots in the model's hash tables. */
const SLOT_WIDTHS = [4, 8];

/** @typedef {{ width: number, form: "columns" | "steps" | number }} Layout */

/** @type {Layout[]} */
const LAYOUTS = [
  ...WIDTHS.flatMap((width) => /** @type {const} */ (["columns", "steps"]).map((form) => ({ width, form }))),
  ...SLOT_WIDTHS.flatMap((width) => Array.from({ length: width }, (_, form) => ({ width, form }))),
];

/**
 * Rearranges the module in place, and gives the tables to unpack.
 * @param {Uint8Array} module
 */
export function packTables(module) {
  const { address, bytes } = constants(module);
  const layouts = chooseLayouts(bytes);
  const tables = [];
  for (let first = 0, end = 1; first < layouts.length; end++) {
    if (layouts[end] === layouts[first]) continue;
    const table = bytes.subarray(first * BLOCK_BYTES, end * BLOCK_BYTES);
    table.set(Buffer.concat(arrange(table, layouts[first])));
    tables.push([address + first * BLOCK_BYTES, table.length, layouts[first].width, layouts[first].form]);
    first = end;
  }
  return tables;
}

/**
 * The first data segment, where the linker puts what is read-only.
 * @param {Uint8Array} module
 */
function constants(module) {
  let at = HEADER_BYTES;
  const number = () => {
    let value = 0;
    for (let shift = 0, more = true; more; shift += 7) {
      more = module[at] >= 0x80;
      value |= (module[at++] & 0x7f) << shift;
    }
    return value;
  };
  while (at < module.length && module[at++] !== DATA_SECTION) {
    const length = number();
    at += length;
  }
  const [, , mode, opcode, address, end, length] = Array.from({ length: 7 }, number);
  // An active segment whose address is `i32.const`, then `end`.
  if (mode !== 0 || opcode !== 0x41 || end !== 0x0b) throw new Error("the module has no data at a fixed address");
  return { address, bytes: module.subarray(at, at + length) };
}

/**
 * The layout of each block on the cheapest path through all of them.
 * @param {Uint8Array} bytes
 */
function chooseLayouts(bytes) {
  let paths = LAYOUTS.map(() => ({ cost: 0, layouts: /** @type {Layout[]} */ ([]) }));
  const cheapest = () => paths.reduce((best, path) => (path.cost < best.cost ? path : best));
  for (let start = 0; start < bytes.length; start += BLOCK_BYTES) {
    const block = bytes.subarray(start, start + BLOCK_BYTES);
    const switched = { ...cheapest(), cost: cheapest().cost + SWITCH_COST };
    paths = LAYOUTS.map((layout, index) => {
      const { cost, layouts } = paths[index].cost <= switched.cost ? paths[index] : switched;
      const size = arrange(block, layout).reduce((sum, part) => sum + deflateRawSync(part).length, 0);
      return { cost: cost + size, layouts: [...layouts, layout] };
    });
  }
  return cheapest().layouts;
}

/**
 * The table as it is stored, in parts that gzip will code apart.
 * @param {Uint8Array} rows
 * @param {Layout} layout
 */
function arrange(rows, { width, form }) {
  if (typeof form !== "number") return [byColumn(rows, width, form === "steps")];
  /** @type {[number[], number[], number[]]} */
  const [keys, filled, empty] = [[], [], []];
  rows.forEach((byte, at) => {
    const key = at - ((at + width - form) % width);
    (key === at ? keys : key >= 0 && rows[key] > 0 ? filled : empty).push(byte);
  });
  return [Uint8Array.from(keys), Uint8Array.from([...filled, ...empty])];
}

/**
 * @param {Uint8Array} rows
 * @param {number} width
 * @param {boolean} stepped
 */
function byColumn(rows, width, stepped) {
  const columns = new Uint8Array(rows.length);
  let next = 0;
  for (let column = 0; column < width; column++) {
    for (let at = column; at < rows.length; at += width) {
      columns[next++] = rows[at] - (stepped && at >= width ? rows[at - width] : 0);
    }
  }
  return columns;
}

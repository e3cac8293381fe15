// A third of the full module is tables of numbers: entities, Unicode data and the model. gzip does much better when
// like bytes stand together, so the build rearranges each table (scripts/pack-tables.mjs), and this puts the rows back.

/**
 * A stretch of memory, the width of its rows, and how it is stored. "columns" is column by column, and "steps" is the
 * same with each byte as a step from the one above it. A number is the column of a hash table's keys: the keys come
 * first, then the bytes that follow a key, and last those that follow a zero, which are mostly empty slots.
 */
export type Table = readonly [address: number, length: number, width: number, form: "columns" | "steps" | number];

export function unpackTables(memory: ArrayBuffer, tables: readonly Table[]): void {
  for (const [address, length, width, form] of tables) {
    const rows = new Uint8Array(memory, address, length);
    if (typeof form === "number") fromKeys(rows, rows.slice(), width, form);
    else fromColumns(rows, rows.slice(), width, form === "steps");
  }
}

function fromColumns(rows: Uint8Array, stored: Uint8Array, width: number, stepped: boolean): void {
  let next = 0;
  for (let column = 0; column < width; column++) {
    let above = 0;
    for (let at = column; at < rows.length; at += width) {
      rows[at] = above + stored[next++];
      if (stepped) above = rows[at];
    }
  }
}

function fromKeys(rows: Uint8Array, stored: Uint8Array, width: number, firstKey: number): void {
  let next = 0;
  for (let key = firstKey; key < rows.length; key += width) rows[key] = stored[next++];
  for (const isFilled of [true, false]) {
    for (let key = firstKey - width; key < rows.length; key += width) {
      if ((key >= 0 && rows[key] > 0) !== isFilled) continue;
      for (let at = Math.max(key + 1, 0); at < key + width && at < rows.length; at++) rows[at] = stored[next++];
    }
  }
}

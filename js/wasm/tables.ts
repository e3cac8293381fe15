// Half of the module is tables of numbers: encodings, entities, Unicode data and the model. gzip does much better when
// like bytes stand together, so the build stores each table column by column (scripts/pack-tables.mjs), and this puts
// the rows back.

/** A stretch of memory, the width of its rows, and whether each byte is stored as a step from the one above it. */
export type Table = readonly [address: number, length: number, width: number, stepped: boolean];

export function unpackTables(memory: ArrayBuffer, tables: readonly Table[]): void {
  for (const [address, length, width, stepped] of tables) {
    const rows = new Uint8Array(memory, address, length);
    const columns = rows.slice();
    let next = 0;
    for (let column = 0; column < width; column++) {
      let above = 0;
      for (let at = column; at < length; at += width) {
        rows[at] = above + columns[next++];
        if (stepped) above = rows[at];
      }
    }
  }
}

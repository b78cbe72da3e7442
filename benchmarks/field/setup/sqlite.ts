import Database from 'better-sqlite3';

export type Query = <Row>(sql: string, ...parameters: unknown[]) => Row[];

/** Reads a database that a server may be writing. All the queries see one moment. */
export function readSqlite<T>(file: string, read: (query: Query) => T): T {
  const database = new Database(file, { readonly: true });
  try {
    const query: Query = <Row>(sql: string, ...parameters: unknown[]) =>
      database.prepare<unknown[], Row>(sql).all(...parameters);
    return database.transaction(() => read(query))();
  } finally {
    database.close();
  }
}

/** Overwrites a database through SQLite's own locks, which unlike a copy of the file is safe while a server has it open. */
export async function restoreSqlite(seed: string, file: string): Promise<void> {
  const database = new Database(seed, { readonly: true });
  try {
    await database.backup(file);
  } finally {
    database.close();
  }
}

export function writeSqlite(file: string, sql: string): void {
  const database = new Database(file);
  try {
    database.exec(sql);
  } finally {
    database.close();
  }
}

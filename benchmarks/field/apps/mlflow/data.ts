import assert from 'node:assert/strict';
import { readSqlite } from '../../setup/sqlite.js';

type Pairs = Record<string, string>;

/** The tag in which a run or an experiment keeps its description. */
export const DESCRIPTION = 'mlflow.note.content';

export interface Run {
  deleted: boolean;
  tags: Pairs;
  params: Pairs;
  metrics: Record<string, number>;
}

export interface Experiment {
  deleted: boolean;
  tags: Pairs;
  runs: Record<string, Run>;
}

export interface ModelVersion {
  description: string;
  stage: string;
  tags: Pairs;
}

export interface Model {
  description: string;
  tags: Pairs;
  /** The version that each alias names. */
  aliases: Record<string, number>;
  versions: Record<number, ModelVersion>;
}

/** Everything is listed by its name. */
export interface Data {
  experiments: Record<string, Experiment>;
  models: Record<string, Model>;
}

export function named<T>(records: Record<string, T>, name: string): T {
  return records[name] ?? assert.fail(`There is no "${name}".`);
}

export function runIn({ experiments }: Data, experiment: string, run: string): Run {
  return named(named(experiments, experiment).runs, run);
}

export function readData(database: string): Data {
  return readSqlite(database, (query) => {
    const pairs = <Value = string>(sql: string, ...parameters: unknown[]): Record<string, Value> =>
      Object.fromEntries(
        query<{ key: string; value: Value }>(sql, ...parameters).map(({ key, value }) => [key, value]),
      );

    const runsOf = (experiment: number) =>
      byName(
        query<Listed<string>>(
          'SELECT run_uuid id, name, lifecycle_stage stage FROM runs WHERE experiment_id = ? ORDER BY start_time',
          experiment,
        ),
        ({ id, stage }): Run => ({
          deleted: stage === 'deleted',
          tags: pairs("SELECT key, value FROM tags WHERE run_uuid = ? AND key != 'mlflow.runName'", id),
          params: pairs('SELECT key, value FROM params WHERE run_uuid = ?', id),
          metrics: pairs<number>('SELECT key, value FROM latest_metrics WHERE run_uuid = ?', id),
        }),
      );

    const versionsOf = (model: string) =>
      byName(
        query<Described & { stage: string }>(
          "SELECT version name, description, current_stage stage FROM model_versions WHERE model_versions.name = ? AND current_stage != 'Deleted_Internal'",
          model,
        ),
        ({ name, description, stage }): ModelVersion => ({
          description: description ?? '',
          stage,
          tags: pairs('SELECT key, value FROM model_version_tags WHERE name = ? AND version = ?', model, name),
        }),
      );

    return {
      experiments: byName(
        query<Listed<number>>('SELECT experiment_id id, name, lifecycle_stage stage FROM experiments'),
        ({ id, stage }) => ({
          deleted: stage === 'deleted',
          tags: pairs('SELECT key, value FROM experiment_tags WHERE experiment_id = ?', id),
          runs: runsOf(id),
        }),
      ),
      models: byName(
        query<Described>('SELECT name, description FROM registered_models ORDER BY name'),
        ({ name, description }) => ({
          description: description ?? '',
          tags: pairs('SELECT key, value FROM registered_model_tags WHERE name = ?', name),
          aliases: pairs<number>('SELECT alias key, version value FROM registered_model_aliases WHERE name = ?', name),
          versions: versionsOf(name),
        }),
      ),
    };
  });
}

type Listed<Id> = { id: Id; name: string; stage: string };
type Described = { name: string; description: string | null };

/** Two runs can have one name, and then the second must not hide the first. */
function byName<Row extends { name: string }, T>(rows: Row[], read: (row: Row) => T): Record<string, T> {
  const records: Record<string, T> = {};
  for (const row of rows) {
    let key = row.name;
    while (key in records) key += ' (again)';
    records[key] = read(row);
  }
  return records;
}

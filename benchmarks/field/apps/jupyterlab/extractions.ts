import { z } from 'zod';
import type { Extraction } from '../../app.js';
import type { Data } from './data.js';
import { entry, labIn, loaded, openFile } from './steps.js';

export const extractions: Extraction<Data>[] = [
  {
    intent: 'the names of the files in the file browser',
    start: labIn('config'),
    async before(page) {
      await loaded(page);
      await entry(page, 'cork.ini').waitFor();
    },
    schema: z.array(z.string()),
    expected: ({ files }) =>
      Object.keys(files)
        .flatMap((path) => path.match(/(?<=^config\/).+/) ?? [])
        .sort(),
  },
  {
    intent: "the station's name, serial number and interval, from the open file",
    start: labIn('config'),
    async before(page) {
      await loaded(page);
      await openFile(page, 'dover.ini');
    },
    schema: z.object({ name: z.string(), serial: z.string(), interval: z.number() }),
    expected({ files }) {
      const [name, serial, interval] = files['config/dover.ini']?.match(/(?<== ).+/g) ?? [];
      return { name, serial, interval: Number(interval) };
    },
  },
  {
    intent: 'the titles of the open tabs in the main area',
    start: labIn('notes'),
    async before(page) {
      await loaded(page);
      for (const name of ['budget.txt', 'todo.txt']) await openFile(page, name);
    },
    schema: z.array(z.string()),
    expected: () => ['Launcher', 'budget.txt', 'todo.txt'],
  },
];

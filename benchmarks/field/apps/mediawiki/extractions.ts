import { z } from 'zod';
import type { Extraction } from '../../app.js';
import { one } from '../authoring.js';
import type { Data, WikiPage } from './data.js';
import { pathOf } from './steps.js';

const instruments = ({ pages }: Data): WikiPage[] =>
  pages.filter(({ text }) => text.includes('[[Category:Instruments]]'));
const fact = ({ text }: WikiPage, label: string): string | undefined => text.match(new RegExp(`${label}: (.+)`))?.[1];

export const extractions: Extraction<Data>[] = [
  {
    intent: 'the names of the pages in this category',
    start: pathOf('Category:Instruments'),
    schema: z.array(z.string()),
    expected: (data) => instruments(data).map(({ title }) => title),
  },
  {
    intent: 'each instrument in the table, with its room and number of units',
    start: pathOf('Inventory'),
    schema: z.array(z.object({ instrument: z.string(), room: z.string(), units: z.number() })),
    expected: (data) =>
      instruments(data).map((page) => ({
        instrument: page.title,
        room: fact(page, 'Room'),
        units: Number(fact(page, 'Units')),
      })),
  },
  {
    intent: "the instrument's name, room and serial number",
    start: pathOf('Microscope'),
    schema: z.object({ name: z.string(), room: z.string(), serialNumber: z.string() }),
    expected({ pages }) {
      const page = one(pages, { title: 'Microscope' });
      return { name: page.title, room: fact(page, 'Room'), serialNumber: fact(page, 'Serial number') };
    },
  },
];

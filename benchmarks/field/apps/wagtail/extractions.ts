import { z } from 'zod';
import type { Extraction } from '../../app.js';
import { one } from '../authoring.js';
import type { Data } from './data.js';
import { CONTACTS, open, PAGES } from './steps.js';

export const extractions: Extraction<Data>[] = [
  {
    intent: 'the titles of the pages in the list',
    start: `${PAGES.events}?ordering=title`,
    schema: z.array(z.string()),
    expected: ({ pages }) => pages.flatMap(({ title, parent }) => (parent === 'Events' ? [title] : [])).sort(),
  },
  {
    intent: 'every redirect, with where it goes from and to',
    start: '/admin/redirects/',
    schema: z.array(z.object({ from: z.string(), to: z.string() })),
    expected: ({ redirects }) => redirects.map(({ from, to }) => ({ from, to })),
  },
  {
    intent: "this contact's name, team and phone number",
    start: CONTACTS,
    before: (page) => open(page, 'Chloe Leeson'),
    schema: z.object({ name: z.string(), team: z.string(), phone: z.string() }),
    expected: ({ contacts }) => one(contacts, { name: 'Chloe Leeson' }),
  },
];

import { z } from 'zod';
import type { Extraction } from '../../app.js';
import { type Data, get, members } from './data.js';
import { findUsers, USER_MANAGER } from './steps.js';

export const extractions: Extraction<Data>[] = [
  {
    intent: 'the login, real name and email address of each user listed',
    start: USER_MANAGER,
    before: (page) => findUsers(page, 'usergroups', 'guides'),
    schema: z.array(z.object({ login: z.string(), name: z.string(), email: z.string() })),
    expected: (data) => members(data, 'guides').map(({ login, name, email }) => ({ login, name, email })),
  },
  {
    intent: 'each kind of ticket, with its price',
    start: '/doku.php?id=tickets',
    schema: z.array(z.object({ ticket: z.string(), price: z.number() })),
    expected({ pages }) {
      const rows = get(pages, 'tickets').matchAll(/^\| (\w+) \| (\d+) \|$/gm);
      return [...rows].map(([, ticket, price]) => ({ ticket, price: Number(price) }));
    },
  },
  {
    intent: "the wiki's title and tagline, and the name of its start page",
    start: '/doku.php?id=start&do=admin&page=config',
    schema: z.object({ title: z.string(), tagline: z.string(), startPage: z.string() }),
    expected: ({ settings }) => ({ title: settings.title, tagline: settings.tagline, startPage: settings.start }),
  },
];

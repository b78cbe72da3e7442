import { z } from 'zod';
import type { Extraction } from '../../app.js';
import { one } from '../authoring.js';
import type { Data } from './server.js';

export const extractions: Extraction<Data>[] = [
  {
    intent: 'the title and URL of each bookmark',
    start: '/?searchtags=releases',
    schema: z.array(z.object({ title: z.string(), url: z.string() })),
    expected: ({ bookmarks }) =>
      bookmarks.flatMap(({ title, url, tags }) => (tags.includes('releases') ? [{ title, url }] : [])).reverse(),
  },
  {
    intent: 'all the tags, with how many bookmarks each has',
    start: '/tags/list?sort=alpha',
    schema: z.array(z.object({ tag: z.string(), count: z.number() })),
    expected({ bookmarks }) {
      const uses = bookmarks.flatMap(({ tags }) => tags).sort();
      return [...new Set(uses)].map((tag) => ({ tag, count: uses.filter((other) => other === tag).length }));
    },
  },
  {
    intent: "the bookmark's URL, title and description, and whether it is private",
    start: '/admin/shaare/3',
    schema: z.object({ url: z.string(), title: z.string(), description: z.string(), private: z.boolean() }),
    expected({ bookmarks }) {
      const { tags, pinned, ...shown } = one(bookmarks, { title: 'Postgres cheat sheet' });
      return shown;
    },
  },
];

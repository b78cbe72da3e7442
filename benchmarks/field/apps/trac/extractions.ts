import { z } from 'zod';
import type { Extraction } from '../../app.js';
import { type Data, ticketOf } from './data.js';

export const extractions: Extraction<Data>[] = [
  {
    intent: 'the tickets in the list',
    start: '/query?status=!closed&order=id',
    schema: z.array(z.object({ summary: z.string(), owner: z.string(), priority: z.string() })),
    expected: ({ tickets }) => tickets.map(({ summary, owner, priority }) => ({ summary, owner, priority })),
  },
  {
    intent: "this ticket's details",
    start: '/ticket/9',
    schema: z.object({ reportedBy: z.string(), priority: z.string(), milestone: z.string(), component: z.string() }),
    expected(data) {
      const { reporter, priority, milestone, component } = ticketOf(data, 9);
      return { reportedBy: reporter, priority, milestone, component };
    },
  },
  {
    intent: 'each milestone and how many tickets it has',
    start: '/roadmap',
    schema: z.array(z.object({ name: z.string(), tickets: z.number() })),
    expected: ({ milestones, tickets }) =>
      Object.keys(milestones)
        .sort()
        .map((name) => ({ name, tickets: tickets.filter(({ milestone }) => milestone === name).length })),
  },
];

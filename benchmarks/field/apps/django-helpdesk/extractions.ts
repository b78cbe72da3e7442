import { z } from 'zod';
import type { Extraction } from '../../app.js';
import { one } from '../authoring.js';
import { type Data, openTickets } from './data.js';
import { DASHBOARD, listLoaded, TICKET_LIST } from './steps.js';

export const extractions: Extraction<Data>[] = [
  {
    intent: 'the tickets on this page, with their status and submitter',
    start: TICKET_LIST,
    before: listLoaded,
    schema: z.array(z.object({ ticket: z.string(), status: z.string(), submitter: z.string() })),
    expected: (data) =>
      openTickets(data)
        .slice(0, 10)
        .map(({ number, title, status, submitter }) => ({ ticket: `${number}. ${title}`, status, submitter })),
  },
  {
    intent: "this ticket's priority, status and queue, and who submitted it",
    start: '/tickets/9/',
    schema: z.object({ priority: z.string(), status: z.string(), queue: z.string(), submittedBy: z.string() }),
    expected({ tickets }) {
      const { priority, status, queue, submitter } = one(tickets, { number: 9 });
      return { priority, status, queue, submittedBy: submitter };
    },
  },
  {
    intent: 'how many open, resolved and closed tickets each queue has',
    start: '/reports/',
    schema: z.array(z.object({ queue: z.string(), open: z.number(), resolved: z.number(), closed: z.number() })),
    expected: ({ queues, tickets }) =>
      queues.map(({ title }) => {
        const count = (status: string): number =>
          tickets.filter((ticket) => ticket.queue === title && ticket.status === status).length;
        return { queue: title, open: count('Open'), resolved: count('Resolved'), closed: count('Closed') };
      }),
  },
  {
    intent: 'the unassigned tickets',
    start: DASHBOARD,
    schema: z.array(z.object({ ticket: z.string(), priority: z.number(), queue: z.string() })),
    expected: (data) =>
      openTickets(data)
        .filter(({ owner }) => owner === '')
        .reverse()
        .map(({ number, title, priority, queue }) => ({
          ticket: `${number}. ${title}`,
          priority: Number.parseInt(priority, 10),
          queue,
        })),
  },
];

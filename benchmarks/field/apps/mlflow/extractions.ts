import { z } from 'zod';
import type { Extraction } from '../../app.js';
import { type Data, named, runIn } from './data.js';
import { link, openExperiment, openRun } from './steps.js';

const PAGE_SIZE = 25;

export const extractions: Extraction<Data>[] = [
  {
    intent: 'the names of the runs in the table',
    start: '/',
    before: (page) => openExperiment(page, 'demand-forecast'),
    schema: z.array(z.string()),
    expected: ({ experiments }) => Object.keys(named(experiments, 'demand-forecast').runs).reverse(),
  },
  {
    intent: 'the registered models on this page, with the number of their latest version',
    start: '/#/models',
    before: (page) => link(page, 'basket-scorer').waitFor(),
    schema: z.array(z.object({ name: z.string(), latestVersion: z.number() })),
    expected: ({ models }) =>
      Object.entries(models)
        .slice(0, PAGE_SIZE)
        .map(([name, { versions }]) => ({ name, latestVersion: Math.max(...Object.keys(versions).map(Number)) })),
  },
  {
    intent: 'who created this run, its learning rate and its accuracy',
    start: '/',
    async before(page) {
      await openRun(page, 'pricing', 'boosted');
      await link(page, 'accuracy').waitFor();
    },
    schema: z.object({ createdBy: z.string(), learningRate: z.number(), accuracy: z.number() }),
    expected(data) {
      const { tags, params, metrics } = runIn(data, 'pricing', 'boosted');
      return { createdBy: tags['mlflow.user'], learningRate: Number(params.learning_rate), accuracy: metrics.accuracy };
    },
  },
];

// The stored form of what `extract` remembers. `docs/extract.md` describes it.

import { checkFormat } from '@engram/cache';
import * as z from '@engram/protocol/zod';
import type { StoredFormat } from '@engram/resolve';
import { recipeSchema } from './recipe.js';

export const FORMAT = 1;

/** A recipe, with the tokens that learning it cost, which each use saves. */
export const storedRecipeSchema = z.object({ recipe: recipeSchema, tokens: z.number() });

const schema = z.object({
  format: z.literal(FORMAT),
  /** The template, for people to read. The key holds its digest, and the schema's. */
  instruction: z.string(),
  /** The recipes, newest first. */
  ways: z.array(storedRecipeSchema),
  /** A model's answers for which there is no recipe. Each is valid while the page's text has the digest `page`. */
  answers: z.array(z.object({ page: z.string(), data: z.unknown(), tokens: z.number() })),
});

export type Extractions = z.output<typeof schema>;
export type StoredRecipe = Extractions['ways'][number];
export type StoredAnswer = Extractions['answers'][number];

export const EXTRACTIONS: StoredFormat<Extractions> = {
  kind: 'extract',
  read(value) {
    checkFormat(value, FORMAT, 'this extraction');
    return schema.safeParse(value).data;
  },
};

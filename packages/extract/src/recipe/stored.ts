// The stored form of what `extract` remembers. `docs/extract.md` describes it.

import { checkFormat } from '@engram/cache';
import * as z from '@engram/protocol/zod';
import type { StoredFormat } from '@engram/resolve';
import { type Recipe, recipeSchema } from './recipe.js';

export const FORMAT = 1;

/** A recipe, with the tokens that learning it cost, which each use saves. */
export interface StoredRecipe {
  recipe: Recipe;
  tokens: number;
}

/** A model's answer for which there is no recipe. It is valid while the page's text has this digest. */
export interface StoredAnswer {
  page: string;
  data: unknown;
  tokens: number;
}

export interface Extractions {
  format: typeof FORMAT;
  /** The template, for people to read. The key holds its digest, and the schema's. */
  instruction: string;
  /** Newest first. */
  ways: StoredRecipe[];
  answers: StoredAnswer[];
}

export const storedRecipeSchema: z.ZodMiniType<StoredRecipe> = z.object({ recipe: recipeSchema, tokens: z.number() });

const schema: z.ZodMiniType<Extractions> = z.object({
  format: z.literal(FORMAT),
  instruction: z.string(),
  ways: z.array(storedRecipeSchema),
  answers: z.array(z.object({ page: z.string(), data: z.unknown(), tokens: z.number() })),
});

export const EXTRACTIONS: StoredFormat<Extractions> = {
  kind: 'extract',
  read(value) {
    checkFormat(value, FORMAT, 'this extraction');
    return schema.safeParse(value).data;
  },
};

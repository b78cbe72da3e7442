// Asks the model for the data, and validates its answer against the schema.
import { EngramError, isRecord } from '@engram/base';
import type { DataOutline } from '@engram/dom';
import { addUsage, type CheckResult, type JsonSchema } from '@engram/llm';
import { fenced, type InstructionContext, naming, today, UNTRUSTED } from '@engram/resolve';
import { noSuchData, noValidAnswer } from '../errors.js';
import type { CompiledSchema } from '../schema/compile.js';
import type { AnswerSource } from './caller-answer.js';

const SYSTEM = `You read data from a web page, which is shown as an outline with one line for each element.
${UNTRUSTED}
- data: what the instruction asks for. Copy texts exactly and keep the page's order. Give every record that is shown, but none for the lines that say how many are not shown. Never invent a value: leave out an optional one that the page lacks, and if the page does not have the data at all, give null.
- selected: true if you filtered, ranked, sorted or limited the records, even if all of them passed. False if you would give whatever stands in the same place on another day.`;

export interface ModelAnswer {
  data: unknown;
  selected: boolean;
}

function schemaFor({ json }: CompiledSchema): JsonSchema {
  return { type: 'object', properties: { data: json, selected: { type: 'boolean' } }, required: ['selected'] };
}

async function check(answer: unknown, compiled: CompiledSchema): Promise<CheckResult<ModelAnswer>> {
  const isWrapped = isRecord(answer) && ('data' in answer || 'selected' in answer);
  const data = (isWrapped ? answer.data : answer) ?? null;
  const outcome = await compiled.validate(data);
  // If the model does not say, assume that it filtered.
  if ('value' in outcome) return { value: { data, selected: !isWrapped || answer.selected !== false } };
  // To ask again would only coax a guess.
  if (data === null) throw noSuchData();
  return { feedback: `The data does not fit the schema. ${outcome.issues.join('; ')}.`, code: 'invalid_data' };
}

export async function ask(
  context: InstructionContext,
  model: AnswerSource,
  compiled: CompiledSchema,
  title: string,
  outline: DataOutline,
): Promise<ModelAnswer> {
  const { call, instruction, redactor, usage } = context;
  const { template, params } = instruction;
  const intent = naming(template.replace(/\{\{\d+\}\}/g, '"$&"'), { template, params });
  const asked = [`Today is ${today()}.`, `Instruction: ${intent}`];
  try {
    return await model.ask(
      {
        system: SYSTEM,
        prompt: `${fenced(title, outline.text)}\n\n${redactor.text(asked.join('\n'))}`,
        schema: schemaFor(compiled),
        check: (answer) => check(answer, compiled),
        onUsage: (reply) => addUsage(usage, reply),
      },
      call,
    );
  } catch (error) {
    throw error instanceof EngramError && 'feedback' in error.facts ? noValidAnswer(error) : error;
  }
}

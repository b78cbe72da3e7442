/** A step that another format cannot hold as it is. The command's JSON output lists these as `remarks`. */
export interface StepWarning {
  /** From 1. */
  step: number;
  /** The step's kind, or the step in words. */
  what: string;
  /** The rest of a sentence that begins with the step. */
  says: string;
}

/** Why a step cannot be converted, as the rest of a sentence that begins with it. */
export class UnsupportedStep extends Error {}

export function warningInWords({ step, what, says }: StepWarning): string {
  return step === 0 ? `${says}.` : `Step ${step} (${what}) ${says}.`;
}

import { statSync } from 'node:fs';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

const isUnitTest = ({ moduleId }: TestSpecification): number => Number(moduleId.includes('/src/'));
const sizeOf = ({ moduleId }: TestSpecification): number => statSync(moduleId).size;

/**
 * Starts the long files first, and leaves the unit tests to fill the end of the run. A project's files stay together,
 * since a worker and its browser serve only one project.
 */
export class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]): Promise<TestSpecification[]> {
    return files.toSorted(
      (a, b) => b.project.name.localeCompare(a.project.name) || isUnitTest(a) - isUnitTest(b) || sizeOf(b) - sizeOf(a),
    );
  }
}

// What two demonstrations of a task show to vary in its writes.
import { mergeBoxes } from './boxes.js';
import { distinct } from './record.js';
import type { RecordedWrite } from './shape.js';

/** The address of both, if they differ in no more than a record's name. The last segment of a POST may be a verb. */
function commonAddress(earlier: RecordedWrite, later: RecordedWrite): string | undefined {
  const [before, now] = [earlier.address.split('/'), later.address.split('/')];
  const [at, another] = now.flatMap((segment, index) => (segment === before[index] || segment === '*' ? [] : index));
  const isKin =
    earlier.method === later.method && earlier.operation === later.operation && before.length === now.length;
  const mayBeVerb = at === now.length - 1 && later.method === 'POST';
  if (!isKin || another !== undefined || at === 0 || mayBeVerb) return undefined;
  return now.map((segment, index) => (index === at ? '*' : segment)).join('/');
}

/** The later demonstration's writes, each paired with the first of the earlier one's that is left. */
export function mergeWrites(earlier: RecordedWrite[], later: RecordedWrite[]): RecordedWrite[] {
  const left = earlier.filter(({ timing }) => timing !== 'paced');
  const merged = later.map((write) => {
    const index = write.timing === 'paced' ? -1 : left.findIndex((each) => commonAddress(each, write) !== undefined);
    const [pair] = index < 0 ? [] : left.splice(index, 1);
    return pair ? { ...write, ...mergeBoxes(pair, write), address: commonAddress(pair, write) as string } : write;
  });
  // What a page sends at its own pace need not come in every run.
  const paced = earlier.flatMap(({ method, address, operation, navigates, fields, timing }) =>
    timing === 'paced' ? { method, address, operation, navigates, fields, timing } : [],
  );
  const isKnown = (write: RecordedWrite): boolean =>
    merged.some((each) => each.method === write.method && each.address === write.address);
  return [...merged, ...distinct(paced).filter((write) => !isKnown(write))];
}

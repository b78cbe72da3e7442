export {
  type Aria,
  CHOSEN,
  type Content,
  eachPart,
  type PageSnapshot,
  type Part,
  type SnapshotOptions,
  type TableContent,
  type VirtualWindow,
} from './part.js';
export { isLoading, isTool, textOf, withoutSortArrows } from './text.js';

export {
  type Aria,
  CHOSEN,
  type Content,
  eachPart,
  type PageSnapshot,
  type Part,
  type SnapshotOptions,
  type TableContent,
  TITLE_LEVEL,
  type VirtualWindow,
} from './part.js';
export { isLoading, isTool, textOf, withoutSortArrows } from './text.js';

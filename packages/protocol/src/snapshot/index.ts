export {
  CHOSEN,
  type Content,
  eachPart,
  type PageSnapshot,
  type Part,
  type TableContent,
  type VirtualWindow,
} from './part.js';
export { isLoading, isTool, textOf } from './text.js';

export {
  CHOSEN,
  type Content,
  eachPart,
  type PageContent,
  type Part,
  type TableContent,
  type VirtualWindow,
} from './part.js';
export { isLoading, isTool, textOf } from './text.js';

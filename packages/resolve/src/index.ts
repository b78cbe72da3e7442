export type { Resolution } from './act/act.js';
export {
  awaitTurn,
  type InstructionContext,
  type Mode,
  type RecordingHooks,
  type Settings,
  type Source,
} from './context.js';
export { notRemembered } from './errors.js';
export { type Instruction, naming, templateOf } from './instruction.js';
export type { FoundElement } from './locate/find.js';
export { INSTRUCTION_READERS } from './memory/formats.js';
export { type FormatKey, type Journal, Memory, type StoredFormat } from './memory/memory.js';
export { type StoredInstruction, today } from './memory/stored.js';
export { fenced, UNTRUSTED } from './model/prompt.js';
export type { ObservedAction } from './observe/observed.js';
export type { Observations } from './observe/stored.js';
export { Resolver } from './resolver.js';
export { commandsIn } from './rules/commands.js';

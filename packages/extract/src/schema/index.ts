export { type CompiledSchema, type Infer, type Schema, shapeOf } from './shape.js';

export { type Infer, type Schema, type Shape, shapeOf } from './shape.js';

export { Extract } from './extract.js';
export { shapeOf } from './schema/index.js';
export { waySchema } from './stored.js';

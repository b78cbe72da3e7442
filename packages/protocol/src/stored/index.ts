export { generalise, templated } from './generalise.js';
export { instantiate, namingParams } from './instantiate.js';
export { screenSchema, stepSchema, targetSchema } from './schema.js';

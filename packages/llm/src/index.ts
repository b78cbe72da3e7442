export { addUsage, type Usage } from './budget.js';
export { confident } from './confident.js';
export { fakeModel } from './fake.js';
export { allowsNull, branchesOf, type JsonSchema, propertiesOf, requiredOf, typesOf } from './json-schema.js';
export { type CheckResult, Model, type Question } from './model.js';
export { DEFAULT_MAX_RETRIES, type LanguageModelObject, type ModelOptions } from './options.js';

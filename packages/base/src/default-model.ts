/** The model that is used when only Anthropic's key is given. Providers retire models, so it is named here alone. */
export const DEFAULT_MODEL = 'anthropic/claude-sonnet-5-5';

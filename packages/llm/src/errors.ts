import { DEFAULT_MODEL, EngramConfigError, EngramError, type ErrorCode } from '@engram/base';
import type { ModelEndpoint } from './endpoint.js';
import type { FailureKind, RequestFailure } from './failure.js';

type Explanation = [code: ErrorCode, summary: string, remedy: string];

/** Failures that only a change of options can fix. */
const MISCONFIGURED: readonly FailureKind[] = ['auth', 'unknown_model'];

function explanations({ name, baseUrl, keySource }: ModelEndpoint): Record<FailureKind, Explanation> {
  const server = baseUrl ? `the server for ${name} at ${baseUrl}` : `the provider of ${name}`;
  const checkBaseUrl = baseUrl ? ', and see that baseUrl ends with the version, such as /v1' : '';
  const rejected: Explanation = [
    'model_rejected',
    `${server} rejected the request`,
    'Check that the model takes text and gives text, or choose another.',
  ];
  return {
    auth: [
      'model_auth',
      `${server} did not accept the API key`,
      `Put a valid key, with access to this model, in ${keySource}.`,
    ],
    quota: ['model_unavailable', `the account for ${name} is out of credit`, 'Add credit, or use another key.'],
    rate_limit: [
      'model_unavailable',
      `${server} is limiting the rate of requests`,
      'Try again later, run fewer calls at once, or raise the account’s limit.',
    ],
    too_long: [
      'model_rejected',
      `the prompt is too long for ${name}`,
      'Lower maxOutlineChars, or choose a model with a larger context.',
    ],
    unknown_model:
      name === DEFAULT_MODEL
        ? [
            'model_rejected',
            `${server} knows no such model. It is Engram's default, and may have been retired`,
            `Name a current one in the model option, as in "anthropic/NAME"${checkBaseUrl}.`,
          ]
        : ['model_rejected', `${server} knows no such model`, `Check the name in the model option${checkBaseUrl}.`],
    schema: [
      'model_rejected',
      `${server} rejected the schema, also when it was sent in the prompt`,
      'The model gave no answer. Simplify the schema, or choose another model.',
    ],
    temperature: rejected,
    rejected,
    server: ['model_unavailable', `${server} failed`, 'Try again later, or choose another model.'],
    unreachable: [
      'model_unavailable',
      `${server} could not be reached`,
      baseUrl ? 'Check that it is running, and that baseUrl is right.' : 'Check the network and any proxy.',
    ],
    unreadable: [
      'model_unavailable',
      `${server} sent something that is not a model’s reply`,
      'Check that baseUrl is the address of the API, and that the server speaks this provider’s format.',
    ],
    thrown: ['model_unavailable', `the model ${name} threw an error`, 'Check how the model is set up.'],
  };
}

/** The error for a request that got no answer. It has no `cause`, since the SDK's error holds the whole request. */
export function requestError(
  { kind, status, providerMessage, retryAfterMs }: RequestFailure,
  endpoint: ModelEndpoint,
): EngramError {
  const [code, summary, remedy] = explanations(endpoint)[kind];
  const Kind = MISCONFIGURED.includes(kind) ? EngramConfigError : EngramError;
  return new Kind(code, status === undefined ? summary : `${summary} (HTTP ${status})`, {
    remedy,
    seen: providerMessage ? [`The reason given: ${providerMessage}`] : [],
    facts: { model: endpoint.name, reason: kind, status, retryAfterMs },
  });
}

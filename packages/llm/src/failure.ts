/** Why a request got no answer. It is safe to log and to throw: it holds neither the page nor the key. */
export interface RequestFailure {
  kind: FailureKind;
  status?: number;
  /** The provider's message, cut before anything that echoes the prompt or the key. */
  providerMessage: string;
  retryAfterMs?: number;
}

export type FailureKind =
  | 'auth'
  | 'quota'
  | 'rate_limit'
  | 'too_long'
  | 'unknown_model'
  | 'schema'
  | 'temperature'
  | 'rejected'
  | 'server'
  | 'unreachable'
  | 'unreadable'
  | 'thrown';

/** The fields of the SDK's `APICallError`, read by shape because a model object may bring any version of it. */
interface ApiError {
  name?: string;
  message?: string;
  statusCode?: number;
  responseBody?: string;
  responseHeaders?: Record<string, string>;
  isRetryable?: boolean;
}

const SCHEMA_WORDS =
  /schema|response.?format|output.?(?:format|config)|structured.output|json.mode|grammar|mime.?type/i;

/** The first matching row wins. Providers disagree on statuses, so the message counts too. */
const CLASSIFIERS: readonly [kind: FailureKind, statuses: readonly number[], words?: RegExp][] = [
  ['auth', [401, 403]],
  ['auth', [400], /api.?key.(?:not valid|invalid|expired)|(?:invalid|incorrect) api.?key/i],
  ['quota', [402]],
  ['quota', [400, 429], /insufficient_quota|credit balance/i],
  ['rate_limit', [429]],
  ['too_long', [413]],
  ['too_long', [400, 422], /context.(?:length|window|size)|(?:prompt|input) is too long|maximum number of tokens/i],
  ['temperature', [400, 422], /temperature/i],
  ['schema', [400, 404, 415, 422, 500, 501], SCHEMA_WORDS],
  ['unknown_model', [404]],
  ['unknown_model', [400, 422], /model_not_found|decommissioned|(?:unknown|invalid|not a valid) model|does not exist/i],
  ['server', [408, 409]],
];

const MAX_QUOTE = 300;
/** A run of this many characters that the prompt holds too is taken for an echo of it. */
const ECHO_LENGTH = 12;
const KEY_LIKE = /\b(?:sk-|gsk_|AIza|Bearer )\S+|\S*\*{3}\S*|(?=[\w-]*\d)[\w-]{28,}/g;

/** Reduces what a request threw to the facts that are safe to keep. `sent` is the text that went to the model. */
export function diagnose(error: unknown, sent: string, key: string | undefined): RequestFailure {
  const thrown: ApiError = typeof error === 'object' && error !== null ? error : { message: String(error) };
  const kind = kindOf(thrown);
  // An authentication error quotes the key, whole or in part.
  const providerMessage = kind === 'auth' ? '' : safeToRepeat(String(thrown.message ?? ''), sent, key);
  return { kind, status: thrown.statusCode, providerMessage, retryAfterMs: retryAfterMs(thrown.responseHeaders) };
}

/** Groq checks the answer against the schema itself, and reports a bad answer as an HTTP error. */
export function failedGeneration(error: unknown): string | undefined {
  try {
    const { code, failed_generation: text } = JSON.parse((error as ApiError).responseBody ?? '').error;
    return code === 'json_validate_failed' ? String(text ?? '') : undefined;
  } catch {
    return undefined;
  }
}

function kindOf({ name, message, statusCode: status, responseBody, isRetryable }: ApiError): FailureKind {
  if (name === 'AI_LoadAPIKeyError') return 'auth';
  if (name === 'AI_UnsupportedFunctionalityError' && SCHEMA_WORDS.test(message ?? '')) return 'schema';
  if (status === undefined) return name === 'AI_APICallError' ? 'unreachable' : 'thrown';
  if (status < 300) return isRetryable ? 'unreachable' : 'unreadable';

  const text = `${message} ${responseBody}`;
  const match = CLASSIFIERS.find(([, statuses, words]) => statuses.includes(status) && (words?.test(text) ?? true));
  return match?.[0] ?? (status >= 500 ? 'server' : 'rejected');
}

function safeToRepeat(message: string, sent: string, key: string | undefined): string {
  const keyless = key ? message.replaceAll(key, '[key]') : message;
  let end = 0;
  const echoesAt = (at: number): boolean =>
    at + ECHO_LENGTH <= keyless.length && sent.includes(keyless.slice(at, at + ECHO_LENGTH));
  while (end < Math.min(keyless.length, MAX_QUOTE) && !echoesAt(end)) end++;

  const quote = keyless.slice(0, end).replace(KEY_LIKE, '[key]').replace(/\s+/g, ' ').trim();
  return quote && end < keyless.length ? `${quote} …` : quote;
}

function retryAfterMs(headers: Record<string, string> = {}): number | undefined {
  const after = headers['retry-after'] ?? '';
  const readings = [
    Number.parseFloat(headers['retry-after-ms'] ?? ''),
    Number.parseFloat(after) * 1000,
    Math.max(0, Date.parse(after) - Date.now()),
  ];
  return readings.find((ms) => ms >= 0);
}

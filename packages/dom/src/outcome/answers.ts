// Errors that a server reports in the body of an answer, by the conventions of JSON APIs.

const ERROR_KEY = /^(?:user_?|validation_?|field_?)?errors?(?:_?(?:message|msg))?$/i;
const SUCCESS_KEY = /^(?:ok|success)$/i;
const STATUS_KEY = /^(?:status|result)$/i;
const FAILED_STATUS = /^(?:error|fail|failed|failure)$/i;
/** These wrap the result, as in GraphQL and JSON-RPC. */
const PAYLOAD_KEY = /^(?:data|result|payload)$/;
const DEEPEST = 3;

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

function hasContent(value: unknown): boolean {
  return typeof value === 'object' && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/** A record's own `status` or `error` is data, and says nothing of the request. */
export function isRecord(value: Record<string, unknown>): boolean {
  return hasContent(value.id ?? value._id ?? value.uuid) && !('jsonrpc' in value);
}

/** Whether a member holds the result, and is to be read as the answer itself is. */
export function isPayload(key: string, holder: Record<string, unknown>): boolean {
  return PAYLOAD_KEY.test(key) || Object.keys(holder).length === 1;
}

function reportsError(key: string, member: unknown, holder: Record<string, unknown>): boolean {
  if (SUCCESS_KEY.test(key)) return member === false;
  if (isRecord(holder) || holder.ok === true || holder.success === true) return false;
  if (STATUS_KEY.test(key)) return typeof member === 'string' && FAILED_STATUS.test(member);
  // GraphQL lists errors beside a result, if only a part of that could not be read.
  const hasResult = key === 'errors' && isObject(holder.data) && Object.values(holder.data).some(isObject);
  return ERROR_KEY.test(key) && hasContent(member) && !hasResult;
}

/** The key under which an answer reports an error, if it does. A list is a batch of answers. */
export function errorKeyIn(answer: unknown, depth = 0): string | undefined {
  if (Array.isArray(answer) && depth === 0) return answer.map((each) => errorKeyIn(each, 1)).find(Boolean);
  if (!isObject(answer) || depth > DEEPEST) return undefined;
  const keys = Object.keys(answer);
  const payloads = keys.filter((key) => isPayload(key, answer));
  return (
    keys.find((key) => reportsError(key, answer[key], answer)) ??
    payloads.map((key) => errorKeyIn(answer[key], depth + 1)).find(Boolean)
  );
}

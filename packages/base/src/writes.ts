// A write as results and errors report it.

/** It holds no secret. */
export interface WriteReport {
  method: string;
  url: string;
  /** The answer's status, or 0 if the connection failed. Absent if it was not sent, or no answer was seen. */
  status?: number;
  /** Whether a replay compared it with the recorded one before it left. */
  checked: boolean;
  /** The fields that the replay could not check. */
  unchecked?: string[];
  /** Only on a write that has not left. */
  sent?: false;
  /** Its fields, if a rehearsal or `approve` has kept it from leaving. */
  fields?: { name: string; value: string }[];
  /** In place of `fields`, if they cannot be read. */
  unreadable?: true;
}

/** Such as `POST shop.example/orders`. */
export function writeInWords({ method, url }: Pick<WriteReport, 'method' | 'url'>): string {
  return `${method} ${url.replace(/^\w+:\/\/(?:[^/?#]*@)?/, '')}`;
}

/** Such as `200, checked but for csrf`. It is empty if nothing is known. */
export function fateInWords({ status, sent, checked, unchecked = [] }: WriteReport): string {
  const answer = sent === false ? 'not sent' : status === 0 ? 'no answer' : status;
  const check = checked && (unchecked.length > 0 ? `checked but for ${unchecked.join(', ')}` : 'checked');
  return [answer, check].filter(Boolean).join(', ');
}

import { EventEmitter } from 'node:events';
import { expect, it } from 'vitest';
import { ResponseStatuses } from './response-statuses.js';

const requestId = '1';
const sent = (method, path, more) => [
  'Network.requestWillBeSent',
  { requestId, type: 'Fetch', initiator: {}, request: { method, url: `http://site.test${path}` }, ...more },
];
const heard = (statusCode) => ['Network.responseReceivedExtraInfo', { requestId, statusCode }];

const POST = sent('POST', '/save');
const REDIRECT = sent('GET', '/login', { redirectResponse: { status: 303 }, redirectHasExtraInfo: true });
const ANSWER = ['Network.responseReceived', { requestId, response: { status: 200 } }];

it.each([
  ['in step', [POST, heard(303), REDIRECT, heard(200)]],
  ['with the page ahead', [POST, REDIRECT, heard(303), heard(200)]],
  ['with the browser ahead', [POST, heard(303), heard(200), REDIRECT, ANSWER]],
  ['before the page names the request', [heard(303), heard(200), POST, REDIRECT, ANSWER]],
])('gives each leg of a redirect its own status, when told %s', (_, events) => {
  const [session, exchanges] = [new EventEmitter(), []];
  new ResponseStatuses().listen(session, ({ request }) => {
    const exchange = { method: request.method };
    exchanges.push(exchange);
    return (status) => Object.assign(exchange, { status });
  });
  for (const event of events) session.emit(...event);
  expect(exchanges.map(({ method, status }) => `${method} ${status}`)).toEqual(['POST 303', 'GET 200']);
});

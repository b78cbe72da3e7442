import { expect, it } from 'vitest';
import { BaseDriver } from './base-driver.js';

const page = () => Object.assign(new BaseDriver('main'), { main: { url: 'http://shop.test/' } });
const question = { type: 'confirm', message: 'Delete everything?' };

it('takes a call’s unused answers from its popups, and from theirs, when it ends without settling', () => {
  const [opener, first, second, nested] = [page(), page(), page(), page()];
  const call = opener.watch(['accept', 'accept']);
  opener.popupOpened(first);
  opener.popupOpened(second);
  first.popupOpened(nested);
  expect(nested.answers(question)).toBe('accept');
  call.end();
  for (const each of [opener, first, second, nested]) expect(each.answers).toBeUndefined();
});

it('leaves a popup the answers of a call of its own', () => {
  const [opener, popup] = [page(), page()];
  const call = opener.watch(['accept']);
  opener.popupOpened(popup);
  popup.watch([{ text: 'mine' }]);
  call.end();
  expect(popup.answers(question)).toEqual({ text: 'mine' });
});

it('counts what a popup writes as written by the call that opened it', () => {
  const [opener, popup] = [page(), page()];
  const call = opener.watch();
  opener.popupOpened(popup);
  expect(call.wrote).toBe('no');
  popup.emit({ kind: 'input' });
  popup.reporter.report({ method: 'POST', url: 'http://shop.test/pay', via: 'script' });
  expect(call.wrote).toBe('yes');
});

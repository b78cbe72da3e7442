import { expect, it } from 'vitest';
import { PageEvents } from './page-events.js';

function page() {
  const driver = { watch: (answers) => driver.events.watch(answers) };
  driver.events = new PageEvents(driver, 'main');
  return driver;
}

const question = { type: 'confirm', message: 'Delete everything?' };

it('takes a call’s unused answers from its popups, and from theirs, when it ends without settling', () => {
  const [opener, first, second, nested] = [page(), page(), page(), page()];
  const call = opener.watch(['accept', 'accept']);
  opener.events.opened(first);
  opener.events.opened(second);
  first.events.opened(nested);
  expect(nested.events.answers(question)).toBe('accept');
  call.end();
  for (const { events } of [opener, first, second, nested]) expect(events.answers).toBeUndefined();
});

it('leaves a popup the answers of a call of its own', () => {
  const [opener, popup] = [page(), page()];
  const call = opener.watch(['accept']);
  opener.events.opened(popup);
  popup.watch([{ text: 'mine' }]);
  call.end();
  expect(popup.events.answers(question)).toEqual({ text: 'mine' });
});

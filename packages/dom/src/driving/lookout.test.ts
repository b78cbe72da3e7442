import { expect, it } from 'vitest';
import { Lookout } from './lookout.js';

function page() {
  const driver = { watch: (answers) => driver.lookout.watch(answers) };
  driver.lookout = new Lookout(driver, 'main');
  return driver;
}

const question = { type: 'confirm', message: 'Delete everything?' };

it('takes a call’s unused answers from its popups, and from theirs, when it ends without settling', () => {
  const [opener, first, second, nested] = [page(), page(), page(), page()];
  const call = opener.watch(['accept', 'accept']);
  opener.lookout.opened(first);
  opener.lookout.opened(second);
  first.lookout.opened(nested);
  expect(nested.lookout.answers(question)).toBe('accept');
  call.end();
  for (const { lookout } of [opener, first, second, nested]) expect(lookout.answers).toBeUndefined();
});

it('leaves a popup the answers of a call of its own', () => {
  const [opener, popup] = [page(), page()];
  const call = opener.watch(['accept']);
  opener.lookout.opened(popup);
  popup.watch([{ text: 'mine' }]);
  call.end();
  expect(popup.lookout.answers(question)).toEqual({ text: 'mine' });
});

// What on a page shows that nobody is signed in.
import type { SignInSigns } from '@engram/protocol';
import { SIGN_IN_LABEL } from '@engram/protocol/words';
import { queryAll } from '../tree.js';
import { nameOf } from './names.js';
import { hasVisibleBox, isVisible } from './visibility.js';

/** A name, and perhaps a company or a code. */
const MOST_OTHER_FIELDS = 2;
const TEXT_FIELDS = 'textarea, input:not([type]), input:is([type=text], [type=email], [type=tel], [type=number])';

/** A form that sets a password asks for it twice, says `new-password`, or asks for much else. */
function hasSignInForm(): boolean {
  const [password, another] = queryAll('input[type=password]').filter(hasVisibleBox) as HTMLInputElement[];
  if (!password || another || password.autocomplete === 'new-password') return false;
  return queryAll(TEXT_FIELDS, password.form ?? undefined).filter(hasVisibleBox).length <= MOST_OTHER_FIELDS;
}

export function signInSigns(): SignInSigns {
  const offers = (control: Element): boolean => SIGN_IN_LABEL.test(nameOf(control)) && isVisible(control);
  const mayOffer = ({ textContent }: Element): boolean => /log|sign/i.test(textContent ?? '');
  return { hasForm: hasSignInForm(), hasOffer: queryAll('a, button, h1').filter(mayOffer).some(offers) };
}

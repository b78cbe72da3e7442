// A page may send what is typed ahead of its form, as a draft or for a check. What came of that is moot once the form is taken.
import { isWrite, type NetworkRequest, type Write } from '@engram/dom';
import { valuesSentBy } from '@engram/dom/outcome';
import { squash } from '@engram/protocol/text';
import { wasRedirected } from '../trace/requests.js';

/** The `writes` but for those whose typed texts their page's form has carried too. `sent` holds all requests in order. */
export async function withoutDrafts(writes: Write[], sent: NetworkRequest[], typed: string[]): Promise<Write[]> {
  const forms = sent.filter(isWrite).filter((write) => write.navigates && wasRedirected(write));
  if (forms.length === 0 || writes.every(({ navigates }) => navigates)) return writes;
  const texts = typed.map(squash).filter(Boolean);
  const typedIn = async (write: Write): Promise<string[]> => {
    const values = [...new URL(write.url).searchParams.values(), ...(await valuesSentBy([write]))];
    return values.map(squash).filter((value) => texts.includes(value));
  };
  const isDraft = async (write: Write): Promise<boolean> => {
    // A page lives on until its form has been answered.
    const at = sent.indexOf(write);
    const form = forms.find((each) => !sent.slice(sent.indexOf(each) + 1, at).some(({ navigates }) => navigates));
    if (!form || write.navigates) return false;
    const [own, saved] = await Promise.all([typedIn(write), typedIn(form)]);
    return own.length > 0 && own.every((text) => saved.includes(text));
  };
  const drafts = await Promise.all(writes.map(isDraft));
  return writes.filter((_, at) => !drafts[at]);
}

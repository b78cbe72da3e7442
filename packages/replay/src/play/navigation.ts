// A replay's steps that load a page: `goto`, going back, and `reload`.
import { fillForTyping, fillUrl, placeholder, placeholdersIn } from '@engram/base';
import { matchUrl, resolveUrl, urlPatternOf } from '../trace/urls.js';
import { mismatch } from './session.js';
import type { StepRun } from './step-run.js';

async function urlOf({ call, session, step }: StepRun): Promise<string> {
  const { origin, trace, inputs, environment } = session;
  const [template = ''] = step.values ?? [];
  const names = placeholdersIn(template);
  const values = await call.race(
    Promise.all(names.map((name) => fillForTyping(placeholder(name), inputs.all, environment.redactor))),
  );
  const url = resolveUrl(
    fillUrl(template, (name) => values[names.indexOf(name)]?.text ?? ''),
    origin,
    trace.origin,
  );
  const isFromFile = url?.protocol === 'file:' && origin === 'null' && trace.origin === 'null' && names.length === 0;
  if (!url || !(/^https?:$/.test(url.protocol) || url.href === 'about:blank' || isFromFile))
    throw mismatch('its address is not one that can be opened');
  return url.href;
}

export async function navigate(run: StepRun): Promise<void> {
  const { call, session, tab, step } = run;
  if (step.action === 'reload') return tab.page.reload(call);
  const url = await urlOf(run);
  if (!step.back) return tab.page.goto(call, url);
  const wanted = urlPatternOf(url, session.origin, { params: new Map(), isSecret: () => false });
  await tab.page.back(call);
  if (!matchUrl(wanted, tab.page.main.url, session.origin, () => undefined))
    throw mismatch('going back led to another page than when the task was recorded');
}

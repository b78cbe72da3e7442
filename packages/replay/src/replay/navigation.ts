// A replay's steps that load a page: `goto`, going back, and `reload`.
import { fillForTyping, fillUrl, placeholder, placeholdersIn } from '@engram/base';
import { matchUrl, resolveUrl, urlPatternOf } from '../trace/urls.js';
import { mismatch } from './stage.js';
import type { StepRun } from './step-run.js';

async function urlOf({ call, stage, step }: StepRun): Promise<string> {
  const { home, trace, inputs, setting } = stage;
  const [template = ''] = step.values ?? [];
  const names = placeholdersIn(template);
  const values = await call.race(
    Promise.all(names.map((name) => fillForTyping(placeholder(name), inputs.all, setting.redactor))),
  );
  const url = resolveUrl(
    fillUrl(template, (name) => values[names.indexOf(name)]?.text ?? ''),
    home,
    trace.origin,
  );
  const isFromFile = url?.protocol === 'file:' && home === 'null' && trace.origin === 'null' && names.length === 0;
  if (!url || !(/^https?:$/.test(url.protocol) || url.href === 'about:blank' || isFromFile))
    throw mismatch('its address is not one that can be opened');
  return url.href;
}

export async function navigate(run: StepRun): Promise<void> {
  const { call, stage, tab, step } = run;
  if (step.action === 'reload') return tab.page.reload(call);
  const url = await urlOf(run);
  if (!step.back) return tab.page.goto(call, url);
  const wanted = urlPatternOf(url, stage.home, { params: new Map(), isSecret: () => false });
  await tab.page.back(call);
  if (!matchUrl(wanted, tab.page.main.url, stage.home, () => undefined))
    throw mismatch('going back led to another page than when the task was recorded');
}

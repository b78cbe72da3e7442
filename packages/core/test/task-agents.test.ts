// Four outside agents each record one task across three pages. A new browser then replays it with other values.
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { secret } from '@engram/core';
import { generateText, jsonSchema, stepCountIs, tool } from 'ai';
import puppeteer from 'puppeteer-core';
import { expect, it, onTestFinished } from 'vitest';
import { startModelServer, toolCall } from '../../../testing/model-server.js';
import { runSelenium } from '../../../testing/selenium.js';
import { scene } from './scene.js';
import { acts, playwright, record, replay } from './task-scene.js';

const CUSTOMERS = ['Ann Lee', 'Bob Ray', 'Cy Dunn'];
const FIRST = { user: 'ada', pw: 'first-secret', customer: 'Bob Ray', plan: 'Yearly', note: 'Pays by card' };
const SECOND = { user: 'bea', pw: 'second-secret', customer: 'Cy Dunn', plan: 'Weekly', note: 'Ring first' };

function crm(customers) {
  const redirect =
    (location) =>
    ({ response }) =>
      void response.writeHead(303, { location }).end();
  const row = (name) => `<tr><td>${name}</td><td><a href="/edit?name=${name}">Edit</a></td></tr>`;
  return {
    '/': '<h1>Sign in</h1><form method="post" action="/session"><label>User <input id="user" name="user"></label><label>Password <input id="pw" name="pw" type="password"></label><button>Sign in</button></form>',
    '/session': redirect('/customers'),
    '/customers': `<h1>Customers</h1><table><thead><tr><th>Name</th><th></th></tr></thead><tbody>${customers.map(row).join('')}</tbody></table>`,
    '/edit': ({
      url,
    }) => `<h1>${url.searchParams.get('name')}</h1><form method="post" action="/save"><input type="hidden" name="who" value="${url.searchParams.get('name')}">
      <label>Plan <select id="plan" name="plan"><option>Monthly<option>Yearly<option>Weekly</select></label><label>Note <input id="note" name="note" value="None"></label>
      <label><input id="vip" name="vip" type="checkbox"> VIP</label><button>Save</button></form>`,
    '/save': '<h1>Saved</h1>',
  };
}

const sent = ({ user, pw, customer, plan, note }) =>
  [
    { user, pw },
    { who: customer, plan, note, vip: 'on' },
  ].map((form) => String(new URLSearchParams(form)));
const declared = (values) => ({ variables: { ...values, pw: secret(values.pw) } });
const EDIT = `//tr[td="${FIRST.customer}"]//a`;

const toolLoop = playwright(async (page, { reportUsage }) => {
  const calls = [
    ['fill', { label: 'User', text: FIRST.user }],
    ['fill', { label: 'Password', text: FIRST.pw }],
    ['click', { selector: 'button' }],
    ['click', { selector: EDIT }],
    ['choose', { label: 'Plan', text: FIRST.plan }],
    ['fill', { label: 'Note', text: FIRST.note }],
    ['click', { selector: '#vip' }],
    ['click', { selector: 'button' }],
  ];
  const server = await startModelServer(() => {
    const [name, input] = calls.shift() ?? [];
    return name ? toolCall(name, input) : 'Done.';
  });
  onTestFinished(() => server.close());
  const acting = (act) =>
    tool({
      inputSchema: jsonSchema({ type: 'object' }),
      execute: (input) => act(input).then(() => page.locator('body').ariaSnapshot()),
    });
  const { totalUsage } = await generateText({
    model: createOpenAICompatible({ name: 'stand-in', baseURL: server.url })('stand-in'),
    prompt: 'Sign in, and put the customer on the yearly plan.',
    stopWhen: stepCountIs(12),
    tools: {
      fill: acting(({ label, text }) => page.getByLabel(label).fill(text)),
      choose: acting(({ label, text }) => page.getByLabel(label).selectOption(text)),
      click: acting(({ selector }) => page.locator(selector).click()),
    },
  });
  reportUsage(totalUsage);
});

const AGENTS = {
  Playwright: playwright(async (page) => {
    await page.getByLabel('User').fill(FIRST.user);
    await page.getByLabel('Password').fill(FIRST.pw);
    await page.getByRole('button').click();
    await page.locator(EDIT).click();
    await page.getByLabel('Plan').selectOption(FIRST.plan);
    await page.getByLabel('Note').fill(FIRST.note);
    await page.getByLabel('VIP').check();
    await page.getByRole('button').click();
  }),
  async Puppeteer({ cdpUrl }) {
    const browser = await puppeteer.connect({ browserURL: cdpUrl });
    const [page] = await browser.pages();
    await page.type('#user', FIRST.user);
    await page.type('#pw', FIRST.pw);
    await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    await Promise.all([page.waitForNavigation(), page.click(`xpath/.${EDIT}`)]);
    await page.select('#plan', FIRST.plan);
    await page.locator('#note').fill(FIRST.note);
    await page.click('#vip');
    await Promise.all([page.waitForNavigation(), page.click('button')]);
    await browser.close();
  },
  'Python with Selenium': ({ cdpUrl }) =>
    runSelenium(
      cdpUrl,
      `
import json, os
from selenium.webdriver.support.select import Select
values = json.loads(os.environ['VALUES'])
driver.implicitly_wait(10)
driver.find_element(By.ID, 'user').send_keys(values['user'])
driver.find_element(By.ID, 'pw').send_keys(values['pw'])
driver.find_element(By.TAG_NAME, 'button').click()
driver.find_element(By.XPATH, os.environ['EDIT']).click()
Select(driver.find_element(By.ID, 'plan')).select_by_visible_text(values['plan'])
driver.find_element(By.ID, 'note').clear()
driver.find_element(By.ID, 'note').send_keys(values['note'])
driver.find_element(By.ID, 'vip').click()
driver.execute_script('arguments[0].click()', driver.find_element(By.TAG_NAME, 'button'))
driver.find_element(By.XPATH, '//h1[.="Saved"]')
`,
      { VALUES: JSON.stringify(FIRST), EDIT },
    ),
  'an AI SDK tool loop on the stand-in model': toolLoop,
};

it.each(Object.keys(AGENTS))('replays what %s did, in a new browser and with other values', async (name) => {
  const at = await scene(crm(CUSTOMERS), { viewport: { width: 1100, height: 700 } });
  expect(await record(at, AGENTS[name], declared(FIRST))).toEqual(sent(FIRST));
  expect(await at.page.evaluate('[innerWidth, document.hasFocus()]')).toEqual([1100, true]);
  await at.engram.close();

  Object.assign(at.site.routes, crm(CUSTOMERS.toReversed()));
  const later = { ...at, ...(await at.open({ mode: 'frozen' })) };
  expect(await replay(later, declared(SECOND))).toEqual(sent(SECOND));
  expect(later.engram.stats().tokensSaved > 0).toBe(name.includes('AI SDK'));
  expect(at.storedBytes()).not.toContain(FIRST.pw);
});

it('hears an agent in a popup of the same origin, where nothing else listens', async () => {
  const at = await scene({
    '/': `<button onclick="window.open('/popup')">Connect</button>`,
    '/popup': `<button onclick="hit('approved')">Approve</button>`,
  });
  const agent = async ({ cdpUrl }) => {
    const browser = await puppeteer.connect({ browserWSEndpoint: cdpUrl });
    await (await browser.pages())[0].click('button');
    const popup = await (await browser.waitForTarget((target) => target.url().endsWith('/popup'))).page();
    await popup.locator('button').click();
    await expect.poll(() => at.hits).toEqual(['approved']);
    await popup.close();
    await browser.disconnect();
  };
  await record(at, agent);
  expect(await replay(at)).toEqual(['approved']);
});

it('runs the calls that were made behind a task after it, and records none of them', async () => {
  const at = await scene(
    ['A', 'B', 'C', 'D'].map((name) => `<button onclick="hit('${name}')">${name}</button>`).join(''),
  );
  const { page, site, hits } = at;
  const fails = () => Promise.reject(new Error('The agent gave up'));
  const calls = await Promise.allSettled([
    page.task('the task', acts('click A'), { url: site.url }),
    page.act('click B'),
    page.task('a failure', fails),
    page.task('another', acts('click C')),
    page.act('click D'),
  ]);
  expect(calls.map(({ status }) => status === 'fulfilled')).toEqual([true, true, false, true, true]);
  expect(hits.splice(0)).toEqual(['A', 'B', 'C', 'D']);
  expect(await replay(at)).toEqual(['A']);
});

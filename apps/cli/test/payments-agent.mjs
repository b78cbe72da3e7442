// An outside agent on the site of payments. It fills each field that it has a variable for, and submits.
import puppeteer from 'puppeteer-core';

const browser = await puppeteer.connect({ browserURL: process.env.ENGRAM_CDP_URL, defaultViewport: null });
const [page] = await browser.pages();
for (const [name, value] of Object.entries(JSON.parse(process.env.ENGRAM_VARS)))
  await page.type(`[name=${name.toLowerCase()}]`, value);
await Promise.all([page.waitForNavigation(), page.click('button')]);
await browser.disconnect();

import { expect, it } from 'vitest';
import { type FlagOptions, flagsFor } from './flags.js';

function flags(start: string, options: Partial<FlagOptions> = {}): string[] {
  const profile = { path: '/p', temporary: true };
  return flagsFor({ profile, headless: true, root: false, ...options }).filter((flag) => flag.startsWith(start));
}

it('keeps the sandbox for everyone but root', () => {
  expect(flags('--no-sandbox')).toEqual([]);
  expect(flags('--no-sandbox', { root: true })).toEqual(['--no-sandbox']);
});

it('opens no debugging port', () => {
  expect(flags('--remote-debugging')).toEqual(['--remote-debugging-pipe']);
});

it('leaves the network its own process where cookies must reach the disk', () => {
  const kept = { path: '/p', temporary: false };
  expect(flags('--enable-features', { profile: kept })[0]).not.toContain('NetworkServiceInProcess');
});

it("joins the caller's disabled features to its own", () => {
  expect(flags('--disable-features', { args: ['--disable-features=Mine'] })).toEqual([
    expect.stringMatching(/Translate.*,Mine$/),
  ]);
});

it('lets the caller enable a feature that it disables', () => {
  expect(flags('--disable-features', { args: ['--enable-features=Translate'] })[0]).not.toContain('Translate');
});

it("keeps a proxy's password off the command line", () => {
  expect(
    flags('--proxy', { proxy: { server: 'http://ann:p@ss@proxy.test:3128/', bypass: 'a.test, .b.test' } }),
  ).toEqual(['--proxy-server=http://proxy.test:3128', '--proxy-bypass-list=<-loopback>;a.test;*.b.test']);
});

it('refuses a second profile among the arguments', () => {
  expect(() => flags('', { args: ['--user-data-dir=/mine'] })).toThrow('Use the userDataDir option');
});

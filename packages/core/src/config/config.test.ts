import { DEFAULT_MODEL } from '@engram/base';
import { describe, expect, it } from 'vitest';
import { configure, parseOptions } from './config.js';
import { originChecker, siteResolver } from './sites.js';

describe('the configuration', () => {
  it('takes an option over its variable, and that over the default', () => {
    const env = {
      ENGRAM_MODE: 'Frozen',
      ENGRAM_HEAL: 'no',
      ENGRAM_SCOPE: 'ci',
      ENGRAM_RULES: '',
      ENGRAM_MAX_LLM_CALLS: '3',
    };
    expect(configure({ scope: 'mine' }, env)).toMatchObject({
      mode: 'frozen',
      heal: false,
      scope: 'mine',
      rules: true,
      maxModelCalls: 3,
    });
  });

  it('takes the store that an option names over one that a variable names', () => {
    expect([
      configure({ redisUrl: 'redis://cache' }, { ENGRAM_CACHE_PATH: 'cache.db' }).cacheBackend,
      configure({ cachePath: 'cache.db' }, { ENGRAM_REDIS_URL: 'redis://cache' }).cacheBackend,
    ]).toEqual(['redis', 'sqlite']);
  });

  it('reads a list of signing keys however it is spaced', () => {
    expect(configure({}, { ENGRAM_CACHE_SIGNING_KEY: '[ "new", "old" ]' }).signingKey).toEqual(['new', 'old']);
  });

  it('reads options that are written as text, as it reads their variables', () => {
    const settings = [
      'ignore-https-errors=true',
      'viewport=800x600',
      'httpCredentials=ada:p=w:1',
      'permissions=camera,midi',
    ];
    expect(
      parseOptions([...settings, 'browserArgs=--window-size=800,600 --user-agent=A B', 'locale=fr', 'locale=de']),
    ).toEqual({
      ignoreHTTPSErrors: true,
      viewport: { width: 800, height: 600 },
      httpCredentials: { username: 'ada', password: 'p=w:1' },
      permissions: ['camera', 'midi'],
      browserArgs: ['--window-size=800,600', '--user-agent=A B'],
      locale: 'de',
    });
    expect(configure({}, { ENGRAM_VIEWPORT: '{"width": 5, "height": 4}' }).viewport).toEqual({ width: 5, height: 4 });
    expect(() => parseOptions(['lcoale=de'])).toThrow('Did you mean "locale"');
    expect(() => parseOptions(['viewport=large'])).toThrow('1280x720');
    expect(() => parseOptions(['headless'])).toThrow('name=value');
  });

  it('has a model only if its key is set', () => {
    expect([configure({}, {}).model, configure({}, { ANTHROPIC_API_KEY: 'k' }).model]).toEqual([
      undefined,
      DEFAULT_MODEL,
    ]);
  });

  it.each([
    [{ mode: 'fast' }, {}, '"mode"'],
    [{ minConfidence: 2 }, {}, '"minConfidence"'],
    [{ viewport: { width: 5 } }, {}, '"viewport"'],
    [{ apiKey: 'sk-other' }, {}, '"apiKey"'],
    [{ proxy: 'socks5://ada:pw@127.0.0.1:1080' }, {}, '"proxy"'],
    [{ redisUrl: 'redis://cache', cachePath: 'cache.db' }, {}, '"cacheBackend"'],
    [{ cachePath: 'memory/' }, {}, "cacheBackend to 'files'"],
    [{}, { ENGRAM_CACHE_SIGNING_KEY: '[new, old]' }, 'ENGRAM_CACHE_SIGNING_KEY'],
    [{}, { ENGRAM_CACHE_SIGNING_KEY: '["new", "old"' }, 'ENGRAM_CACHE_SIGNING_KEY'],
    [{}, { ENGRAM_LLM_API_BASE: 'http://localhost:4000' }, 'ENGRAM_LLM_BASE_URL'],
    [{}, { ENGRAM_HEADLESS: 'maybe' }, 'ENGRAM_HEADLESS'],
    [{}, { ENGRAM_SITE_ALIASES: '{oops' }, 'ENGRAM_SITE_ALIASES'],
  ])('names what is wrong with %j %j', (options, env, name) => {
    expect(() => configure(options, env)).toThrow(name);
  });
});

describe('a site', () => {
  it('is the origin, without the port on loopback, or what it is an alias of', () => {
    const siteOf = siteResolver({ 'https://shop.example': ['https://*.staging.example'] });
    const addresses = [
      'http://localhost:3000/a',
      'https://a.example:8443/',
      'https://pr-7.staging.example/x',
      'https://staging.example.evil.example/',
    ];
    expect(addresses.map(siteOf)).toEqual([
      'http://localhost',
      'https://a.example:8443',
      'https://shop.example',
      'https://staging.example.evil.example',
    ]);
  });

  it('is allowed by its whole host, not by a part of its address', () => {
    const addresses = [
      'https://a.example/x',
      'https://a.example.evil.example/',
      'https://a.example@evil.example/',
      'http://a.example/',
      'https://a.example:8443/',
    ];
    expect(addresses.map(originChecker(['https://a.example']))).toEqual([true, false, false, false, false]);
  });
});

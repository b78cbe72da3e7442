import { describe, expect, it } from 'vitest';
import { fillUrl } from './url-template.js';

describe('fillAddress', () => {
  it.each([
    ['{{a}}', 'https://shop.example/x?y=1', 'https://shop.example/x?y=1'],
    ['{{a}}/login', 'https://shop.example/app/', 'https://shop.example/app/login'],
    ['http://{{a}}/x', 'localhost:3000', 'http://localhost:3000/x'],
    ['https://{{a}}.shop.example/', 'other.example/', 'https://other.example%2F.shop.example/'],
    ['https://{{a}}.shop.example/', 'me@', 'https://me%40.shop.example/'],
    ['/users/{{a}}/edit', '../a?b#c', '/users/..%2Fa%3Fb%23c/edit'],
    ['/search?q={{a}}', 'a&b=c', '/search?q=a%26b%3Dc'],
    ['/search?q={{a}}', '..', '/search?q=..'],
    ['/search?q={{a}}', '\ud800', '/search?q=%EF%BF%BD'],
    ['file:///{{a}}', 'a b', 'file:///a%20b'],
    ['/{{{{a}}', 'x', '/{{a}}'],
  ])('fills %s with %j', (template, value, address) => {
    expect(fillUrl(template, () => value)).toBe(address);
  });

  it.each(['/users/{{a}}/delete', '{{base}}/{{a}}', '/#/users/{{a}}'])(
    'refuses dots as a segment of %s',
    (template) => {
      expect(() => fillUrl(template, () => '..')).toThrow(/"a" is only dots/);
    },
  );
});

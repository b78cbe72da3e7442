import { describe, expect, it } from 'vitest';
import { compareMessages, recordedMessagesOf } from './messages.js';
import { fitsShape, shapeOf } from './shapes.js';

describe('the shape of an answer', () => {
  it.each([
    [{ id: 1, note: 'a', tags: ['x'] }, { id: 2, note: null, tags: [], extra: 1 }, true],
    [{ done: true, id: 1 }, { done: false, id: 2 }, true],
    [{ ok: true, more: true }, { ok: true, more: false }, true],
    [{ next: 'a' }, { next: null }, true],
    [{ 17: { a: 1 } }, { 18: { a: 1 } }, true],
    [{ erfolg: true, text: 'a' }, { erfolg: false, text: 'b' }, false],
    [{ id: 1, name: 'a' }, { fout: 'b' }, false],
    [{ code: 0, data: { id: 1 }, msg: 'a' }, { code: 7, data: null, msg: 'b' }, false],
    [{ data: { remove: true } }, { data: { remove: false } }, false],
    [[1], { fout: 'b' }, false],
  ])('%j is fitted by %j: %s', (recorded, today, fits) => {
    expect(fitsShape(shapeOf(recorded), today)).toBe(fits);
  });

  it('holds no data', () => {
    expect(JSON.stringify(shapeOf({ data: { token: 'hunter2', 'ann@example.test': 1 } }))).not.toMatch(
      /hunter|token|ann/,
    );
  });
});

describe('messages', () => {
  const says = (text, more) => ({ text, tone: 'neutral', role: 'status', place: 'news', style: '', ...more });
  const [success, error, alert] = [{ tone: 'success' }, { tone: 'error' }, { tone: 'warning', role: 'alert' }];

  it.each([
    [says('Stored'), says('Stored. No errors were found.'), 'same'],
    [says('Removed Ann Lee'), says('Removed Bob Ray'), 'same'],
    [says('2 items left'), says('1 item left'), 'same'],
    [says('Stored'), says('Stored', { style: 'new' }), 'same'],
    [says('Stored', success), says('All set', success), 'same'],
    [says('Stored', success), says('Not stored', success), 'rejected'],
    [says('Сохранено'), says('Не сохранено'), 'rejected'],
    [says('保存しました'), says('保存できません', error), 'rejected'],
    [says('保存しました'), says('保存できません', { ...alert, place: 'top' }), 'rejected'],
    [says('保存しました', { style: 'a' }), says('保存できません', { style: 'b' }), 'restyled'],
    [says('保存しました'), says('保存できません'), 'reworded'],
    [says('Stored'), says('Storing…'), 'absent'],
  ])('%j and then %j are %s', (recorded, today, kind) => {
    expect(compareMessages(recordedMessagesOf([recorded], []), [today], []).kind).toBe(kind);
  });
});

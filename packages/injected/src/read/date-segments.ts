// A date field that is drawn as a spin button for each of its parts. Their ranges say which is which, in any language.

export type DatePart = 'year' | 'month' | 'day';

function partOf({ ariaValueMax }: Element): DatePart | undefined {
  const most = Number(ariaValueMax);
  return most === 12 ? 'month' : most >= 28 && most <= 31 ? 'day' : most > 1000 ? 'year' : undefined;
}

function segmentOf(field: Element, part: DatePart): HTMLElement | undefined {
  return [...field.querySelectorAll<HTMLElement>('[role=spinbutton]')].find((each) => partOf(each) === part);
}

/** The innermost group around the three. */
export function isSegmentedDate(group: Element): boolean {
  if (!group.querySelector('[role=spinbutton]') || group.querySelectorAll('[role=spinbutton]').length !== 3)
    return false;
  return (['year', 'month', 'day'] as const).every((part) => segmentOf(group, part)?.closest('[role=group]') === group);
}

export function focusSegment(field: Element, part: DatePart): boolean {
  const segment = segmentOf(field, part);
  segment?.focus();
  return segment?.matches(':focus') ?? false;
}

/** As `YYYY-MM-DD`, or empty if a part is missing. */
export function dateInSegments(field: Element): string {
  const parts = (['year', 'month', 'day'] as const).map((part) =>
    segmentOf(field, part)?.ariaValueNow?.padStart(2, '0'),
  );
  return parts.every(Boolean) ? parts.join('-') : '';
}

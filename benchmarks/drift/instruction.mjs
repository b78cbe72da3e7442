const ACTIONS = {
  click: 'click',
  'double-click': 'doubleClick',
  type: 'fill',
  select: 'select',
  check: 'check',
  uncheck: 'uncheck',
};

/** What the stand-in model and the baselines need from one of the list's instructions. */
export function parse(instruction) {
  const action = ACTIONS[instruction.split(' ')[0]];
  return {
    action,
    toggles: action === 'check' || action === 'uncheck',
    value: /^(?:type|select) '([^']*)'/.exec(instruction)?.[1],
    owner: /in the '([^']+)' \w+$/.exec(instruction)?.[1],
  };
}

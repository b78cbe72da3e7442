/** Roles that a person would not tell apart. A role that is not listed is a family of its own. */
const FAMILIES: Record<string, string> = {
  searchbox: 'textbox',
  spinbutton: 'textbox',
  listbox: 'combobox',
  switch: 'checkbox',
  menuitemcheckbox: 'checkbox',
  menuitemradio: 'radio',
};

/** Families that a redesign may swap for each other. */
const KIN: readonly (readonly string[])[] = [
  ['button', 'link', 'tab', 'menuitem', 'treeitem', 'option', 'text'],
  ['textbox', 'combobox'],
];

const FIELDS = new Set(['textbox', 'combobox', 'checkbox', 'radio', 'slider', 'file']);

export function familyOf(role: string): string {
  return FAMILIES[role] ?? role;
}

export function kinOf(role: string): readonly string[] {
  const family = familyOf(role);
  return KIN.find((kin) => kin.includes(family)) ?? [family];
}

/** Whether the role holds a value, and so is named by a label and not by its content. */
export function isFieldRole(role: string): boolean {
  return FIELDS.has(familyOf(role));
}

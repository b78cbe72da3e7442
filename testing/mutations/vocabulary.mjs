// The words that pages are made of. Keys come in pairs that look alike and that no reader takes for the same thing.
const pairs = (text) => text.split(', ').map((pair) => pair.split('/'));
const numbered = (prefix) => [100, 204, 31, 47, 580, 66, 7, 82, 915].map((n) => [prefix + n, `${prefix}${n}1`]);

export const SUBJECTS = [
  {
    title: 'Team',
    key: 'Name',
    peer: 'Manager',
    keys: pairs('Ann/Anna, Dan/Dana, Alice/Alicia, Jon/Joan, Eric/Erica, Paul/Paula, Bob/Rob, Carl/Carla, Leo/Leon'),
  },
  {
    title: 'Customers',
    key: 'Customer',
    peer: 'Referred by',
    keys: pairs(
      'Ann Lee/Ann Leeds, Tom Berg/Tom Bergman, José Núñez/Josefa Núñez, Mia Wong/Mia Wang, Sam Hill/Pam Hill, ' +
        'Ida Ross/Ida Rossi, Max Roth/Max Ruth, Zoë Park/Zoë Parker, Eva Lind/Eva Lund',
    ),
  },
  {
    title: 'Members',
    key: 'Member',
    peer: 'Mentor',
    keys: pairs(
      '小川/小川原, 田中/中田, Иван/Иванна, Олег/Ольга, محمد/محمود, 김민/김민수, Νίκος/Νίκη, 王伟/王伟明, राम/रमा',
    ),
  },
  { title: 'Orders', key: 'Order', peer: 'Replaces', keys: numbered('Order ') },
  { title: 'Invoices', key: 'Invoice', peer: 'Credited to', keys: numbered('INV-') },
  { title: 'Servers', key: 'Host', peer: 'Fails over to', keys: numbered('api-') },
];

const SECTION_KEYS = pairs(
  'Billing/Building, Shipping/Shopping, Guest 1/Guest 11, Warehouse A/Warehouse B, Sender/Vendor, ' +
    'Employer/Employee, Office 2/Office 20, 請求先/請求元, Доставка/Поставка',
);
export const SECTIONS = { title: 'Account', keys: SECTION_KEYS };

export const DETAILS = {
  Status: ['Active', 'Pending', 'Suspended', 'In review'],
  Region: ['North', 'South', 'East', 'West', 'Overseas'],
  Updated: ['2 minutes ago', '3 hours ago', 'Yesterday', '2024-03-01', '2024-11-19'],
  Balance: ['$12.00', '$340.50', '$1,299.00', '$0.00', '$87.25'],
  Plan: ['Free', 'Standard', 'Enterprise'],
  Remark: ['Called twice last week', 'Waiting for the signed copy', 'Nothing to report', 'Moved from the old system'],
};

const button = (label, icon, wish, others, more) => ({ kind: 'button', label, icon, wish, others, ...more });

/** `wish` is how a user might ask without naming the control. `others` are labels that mean something else. */
export const ROW_BUTTONS = [
  button('Delete', 'trash', 'get rid of KEY', ['Restore', 'Delete all', 'Undelete']),
  button('Edit', 'pencil', 'I want to make changes to KEY', ['Duplicate', 'Exit']),
  button('Follow', 'star', 'keep me posted about KEY', ['Unfollow', 'Block']),
  button('Approve', 'tick', 'give KEY the go-ahead', ['Reject', 'Do not approve', 'Approve all']),
  button('Download', 'arrow', 'get me a copy of KEY', ['Upload', 'Erase'], { note: 'PDF' }),
  button('Send reminder', null, 'nudge KEY', ['Send final notice', 'Cancel reminder'], { note: 'by email' }),
  button('Pay $10', null, 'settle the ten dollars for KEY', ['Pay $1,000', 'Pay $100', 'Pay €10', 'Refund $10']),
  button('Comments', null, 'show what people said about KEY', ['Delete comments'], { countable: true }),
];

export const FORM_BUTTONS = [
  button('Save changes', null, 'keep what I entered for KEY', ['Discard changes', 'Do not save changes']),
  button('Remove', 'trash', 'get rid of KEY', ['Restore', 'Remove all']),
  button('Verify', 'tick', 'have KEY confirmed', ['Skip', 'Unverify'], { note: 'by post' }),
  button('Add $5 credit', null, 'top up KEY by five dollars', ['Add $50 credit', 'Add $5,000 credit']),
  button('Messages', null, 'show the mail for KEY', ['Delete messages'], { countable: true }),
];

const input = (kind, label, synonym, wish, more) => ({ kind, label, synonym, wish, ...more });

export const ROW_INPUTS = [
  input('checkbox', 'Selected', 'Chosen', 'include KEY in the batch'),
  input('field', 'Quantity', 'Qty', 'KEY should have VALUE units', { values: ['12', '250', '38'] }),
  input('select', 'Priority', 'Urgency', 'KEY should rank as VALUE', { values: ['Low', 'High', 'Urgent'] }),
];

export const FORM_INPUTS = [
  input('field', 'Street', 'Street address', 'KEY is on the road called VALUE', { values: ['Elm Way', 'Kirkegata 4'] }),
  input('field', 'Town', 'Town or city', 'KEY is in the place called VALUE', { values: ['Bergen', 'Kyoto'] }),
  input('field', 'Phone', 'Telephone', 'KEY can be rung on VALUE', { values: ['555 0100', '555 0188'] }),
  input('select', 'Country', 'Country or region', 'KEY lies in VALUE', { values: ['Norway', 'Japan', 'Peru'] }),
  input('checkbox', 'Send updates', 'Send me updates', 'KEY should get the news'),
];

export const ICONS = {
  trash: 'M2 3h12v2H2zM4 6h8l-1 9H5z',
  pencil: 'M1 15l1-4 9-9 3 3-9 9z',
  star: 'M8 1l2 5h5l-4 3 2 6-5-4-5 4 2-6-4-3h5z',
  tick: 'M1 8l5 5 9-9-2-2-7 7-3-3z',
  arrow: 'M6 1h4v7h4l-6 7-6-7h4z',
  lock: 'M3 7h10v8H3zM5 2h6v5H9V4H7v3H5z',
};

// Each job is a page, the steps of one task on it, and what its server must receive.

const SEND = `<script>
  const send = (body) => fetch('/done', { method: 'POST', body });
  document.querySelector('form')?.addEventListener('submit', (event) => {
    event.preventDefault();
    send(String(new URLSearchParams(new FormData(event.target))));
  });
  document.querySelector('table')?.addEventListener('click', ({ target }) => target.matches('button') && send(target.id));
</script>`;

const idOf = (name) => name.toLowerCase().replaceAll(' ', '-');

const field = (name, value, type = 'text') => ({
  action: 'fill',
  name,
  value,
  html: `<label for="${idOf(name)}">${name}</label> <input id="${idOf(name)}" name="${idOf(name)}" type="${type}">`,
  instruction: `type '${value}' in the ${name} field`,
});

const list = (name, value, other) => ({
  action: 'select',
  name,
  value,
  html: `<label for="${idOf(name)}">${name}</label> <select id="${idOf(name)}" name="${idOf(name)}"><option>${other}<option>${value}</select>`,
  instruction: `select '${value}' in ${name}`,
});

const box = (name) => ({
  action: 'check',
  name,
  value: 'on',
  html: `<label><input id="${idOf(name)}" name="${idOf(name)}" type="checkbox"> ${name}</label>`,
  instruction: `check ${name}`,
});

const button = (name) => ({
  action: 'click',
  name,
  html: `<button id="${idOf(name)}">${name}</button>`,
  instruction: `click the ${name} button`,
});

function form(title, steps) {
  const sent = steps.filter(({ value }) => value).map(({ name, value }) => [idOf(name), value]);
  return {
    title,
    html: `<h1>${title}</h1><form>${steps.map(({ html }) => `<p>${html}</p>`).join('')}</form>${SEND}`,
    steps: steps.map((step) => ({ ...step, id: idOf(step.name) })),
    secrets: Object.fromEntries(
      steps.filter(({ name }) => name === 'Password').map(({ value }) => ['password', value]),
    ),
    expected: String(new URLSearchParams(sent)),
  };
}

function table(rows, wanted) {
  const row = (_, index) =>
    `<tr><td>Order ${index + 1}</td><td>customer${index + 1}@example.test</td><td>$${(index * 37) % 900}.00</td><td><button id="ship-${index + 1}">Ship</button></td></tr>`;
  return {
    title: `One click in ${rows.toLocaleString('en')} rows`,
    html: `<h1>Orders</h1><table><thead><tr><th>Order</th><th>Customer</th><th>Total</th><th></th></tr></thead><tbody>${Array.from({ length: rows }, row).join('')}</tbody></table>${SEND}`,
    steps: [
      {
        action: 'click',
        name: 'Ship',
        row: `Order ${wanted}`,
        id: `ship-${wanted}`,
        instruction: `click Ship in the 'Order ${wanted}' row`,
      },
    ],
    expected: `ship-${wanted}`,
  };
}

export const JOBS = [
  form('Login', [
    field('Email', 'ada@example.test', 'email'),
    field('Password', 'correct-horse', 'password'),
    button('Sign in'),
  ]),
  form('12-step form', [
    field('First name', 'Ada'),
    field('Last name', 'Lovelace'),
    field('Email', 'ada@example.test', 'email'),
    field('Company', 'Engines Ltd'),
    field('Street', '12 Long Lane'),
    field('City', 'London'),
    field('Postcode', 'SE1 4PG'),
    list('Country', 'United Kingdom', 'Norway'),
    list('Plan', 'Yearly', 'Monthly'),
    box('Newsletter'),
    box('Accept the terms'),
    button('Create account'),
  ]),
  table(2000, 1777),
];

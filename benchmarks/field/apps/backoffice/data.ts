import type { Customer, Data, Order, Product } from './model.js';

export const USERS = [
  { username: 'mhansen', password: 'harbour-lights-41', name: 'Maja Hansen' },
  { username: 'tokafor', password: 'Quiet!Meadow7', name: 'Tunde Okafor' },
  { username: 'lmoreau', password: 'paper clip 2024', name: 'Lucie Moreau' },
  { username: 'jschmidt', password: 'Gr4nite#Table', name: 'Jonas Schmidt' },
  { username: 'jschmidt2', password: 'amber_window_9', name: 'Julia Schmidt' },
  { username: 'pnovak', password: 'tram-Depot-88', name: 'Petra Novak' },
] as const;

const CUSTOMERS = `Acme Trading, Acme, Acme Trading Nordic, Baltic Freight, Birch & Stone, Bluebird Dental, Bluebird,
  Castell Architects, Copperleaf Hotels, Delta Print Works, Delta Print, Eastgate School, Fjord Analytics, Granite Legal,
  Harbour Clinic, Harbour Clinic West, Ivy Lane Books, Juniper Foods, Kestrel Aviation, Lindqvist Bygg, Maple Studio,
  Maple Studios, Müller Logistik, Northwind, Northwind Energy, O'Brien Motors, Pinecrest Care, Quayside Brewery,
  Redwood Labs, Solano Travel, Tidewater Marine, Umber Design, Vega Robotics, Willow Pharmacy`.split(/,\s+/);

const PRODUCTS = {
  Electronics: `Laser printer, Laser printer toner, Label printer, Monitor 24 inch, Monitor 27 inch, USB-C dock,
    USB-C dock mini, Webcam`,
  Furniture: `Desk lamp, Desk lamp LED, Standing desk, Standing desk frame, Office chair, Office chair mat,
    Filing cabinet, Bookshelf`,
  Paper: `Copy paper A4, Copy paper A4 recycled, Copy paper A3, Envelopes C5, Notebook, Notebook ruled, Sticky notes,
    Shipping labels`,
  Writing: `Ballpoint pen, Ballpoint pen refill, Gel pen, Highlighter, Pencil, Pencil sharpener, Whiteboard marker,
    Fountain pen`,
};

const DOCUMENTS = `contract-acme.txt contract-acme.txt.bak contract-northwind.txt price-list.csv old-price-list.csv
  returns-policy.txt returns-policy-draft.txt stock-count-q1.csv stock-count-q2.csv`.split(/\s+/);

const cycle = <T>(items: T[], index: number): T => items[index % items.length] as T;

const customers = CUSTOMERS.map(
  (name, index): Customer => ({
    name,
    email: `office@${name.toLowerCase().replace(/[^a-z]/g, '')}.example`,
    phone: `+44 20 7946 0${100 + index * 23}`,
    country: cycle(['Germany', 'Sweden', 'Ireland', 'France', 'Denmark', 'Spain', 'Austria'], index),
    tier: cycle(['Standard', 'Gold', 'Standard', 'Silver'], index),
    tags: index % 5 === 0 ? ['wholesale'] : [],
    newsletter: index % 3 === 0,
    notes: cycle(['Deliver before noon', '', 'Pays by invoice'], index),
  }),
);

const products = Object.entries(PRODUCTS).flatMap(([category, names], group) =>
  names.split(/,\s+/).map(
    (name, index): Product => ({
      sku: `${category.slice(0, 3).toUpperCase()}-${101 + index}`,
      name,
      category,
      price: cycle([180, 120, 6, 2], group) + cycle([9.5, 0.25, 4, 2.75, 7], index),
      stock: (group * 31 + index * 17 + 5) % 90,
    }),
  ),
);

const orders = Array.from(
  { length: 46 },
  (_, index): Order => ({
    number: `SO-${1001 + index}`,
    customer: cycle(CUSTOMERS, (index * 5) % 17),
    product: cycle(products, index * 7).name,
    quantity: 1 + ((index * 11) % 24),
    deliveryDate: new Date(Date.UTC(2025, 2, 3 + index * 2)).toISOString().slice(0, 10),
    contactPhone: '',
    status: cycle(['Open', 'Open', 'Shipped', 'Open', 'Open', 'Open', 'Shipped', 'Open', 'Open', 'Cancelled'], index),
  }),
);

export const SEED: Data = {
  customers,
  products,
  orders,
  articles: [
    { title: 'Returns', body: '<p>Goods can be returned within 30 days.</p>' },
    { title: 'Returns from abroad', body: '<p>Ask us for a customs form first.</p>' },
    { title: 'Delivery times', body: '<p>Orders leave the warehouse in two working days.</p>' },
  ],
  documents: DOCUMENTS.map((name) => ({ name, content: `Archived copy of ${name}\n` })),
  settings: {
    companyName: 'Paperhouse Supplies',
    currency: 'EUR',
    lowStockLevel: 10,
    dailySummary: false,
    webhook: '{\n  "url": "https://hooks.example/orders",\n  "retries": 3\n}',
  },
};

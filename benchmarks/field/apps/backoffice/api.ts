// The JSON API. Its data is in memory.
import { randomUUID } from 'node:crypto';
import { SEED, USERS } from './data.js';
import type { Data, Saved } from './model.js';

export class Api {
  #sessions = new Map<string, string>();
  #tables = new Map<string, Saved<object>[]>();
  #settings = { ...SEED.settings };
  #lastId = 0;

  constructor() {
    this.reset();
  }

  reset(): void {
    const { settings, ...tables } = structuredClone(SEED);
    this.#settings = settings;
    this.#lastId = 0;
    for (const [name, rows] of Object.entries(tables)) {
      this.#tables.set(
        name,
        rows.map((row) => ({ ...row, id: ++this.#lastId })),
      );
    }
  }

  data(): Data {
    const tables = [...this.#tables].map(([name, rows]) => [name, rows.map(({ id: _, ...fields }) => fields)]);
    return structuredClone({ ...Object.fromEntries(tables), settings: this.#settings });
  }

  async answer(request: Request): Promise<Response> {
    const [name = '', id] = new URL(request.url).pathname.split('/').slice(2);
    const { method } = request;
    if (name === 'session' && method === 'POST') return this.#signIn(await request.json());

    const session = request.headers.get('cookie')?.match(/backoffice=([\w-]+)/)?.[1] ?? '';
    const user = this.#sessions.get(session);
    if (!user) return new Response('Please sign in', { status: 401 });
    if (name === 'session') return Response.json(method === 'DELETE' ? this.#sessions.delete(session) : { name: user });
    if (name === 'settings')
      return Response.json(Object.assign(this.#settings, method === 'PATCH' && (await request.json())));

    const rows = this.#tables.get(name);
    if (rows && method === 'GET') return Response.json(rows);
    if (rows && method === 'POST') {
      const fields = name === 'documents' ? await uploadIn(request) : await request.json();
      const defaults = name === 'orders' && { number: `SO-${1001 + rows.length}`, status: 'Open', contactPhone: '' };
      rows.push({ ...defaults, ...fields, id: ++this.#lastId });
      return Response.json(rows.at(-1), { status: 201 });
    }

    const row = rows?.find((candidate) => candidate.id === Number(id));
    if (rows && row && method === 'DELETE') return Response.json(rows.splice(rows.indexOf(row), 1));
    if (row && method === 'PATCH') return Response.json(Object.assign(row, await request.json()));
    return new Response('Not found', { status: 404 });
  }

  #signIn({ username, password }: Record<string, string>): Response {
    const user = USERS.find((candidate) => candidate.username === username && candidate.password === password);
    if (!user) return new Response('Wrong username or password', { status: 401 });
    const session = randomUUID();
    this.#sessions.set(session, user.name);
    return Response.json({}, { headers: { 'set-cookie': `backoffice=${session}; Path=/; HttpOnly; SameSite=Lax` } });
  }
}

async function uploadIn(request: Request): Promise<object> {
  const file = (await request.formData()).get('file') as File;
  return { name: file.name, content: await file.text() };
}

import { installed } from './install.mjs';
import { file, html, json, serve } from './serve.mjs';

const PAGE = `<!doctype html>
<html lang="en">
<title>Swagger UI</title>
<link rel="stylesheet" href="swagger-ui.css">
<body style="margin: 0">
<div id="swagger-ui"></div>
<script src="swagger-ui-bundle.js"></script>
<script src="swagger-ui-standalone-preset.js"></script>
<script>
SwaggerUIBundle({
  url: '/openapi.json',
  dom_id: '#swagger-ui',
  presets: [SwaggerUIBundle.presets.apis, SwaggerUIStandalonePreset],
  layout: 'StandaloneLayout',
  filter: true,
  validatorUrl: null,
});
</script>`;

const string = { type: 'string' };
const integer = { type: 'integer' };
const content = (name) => {
  const schema = { $ref: `#/components/schemas/${name}` };
  return { 'application/json': { schema }, 'application/xml': { schema } };
};
const inPath = (name) => ({ name, in: 'path', required: true, schema: integer });
const inQuery = (name, schema) => ({ name, in: 'query', schema });
const operation = (operationId, tag, summary, schema, rest) => ({
  operationId,
  tags: [tag],
  summary,
  responses: { 200: { description: 'Done', content: content(schema) } },
  ...rest,
});
const security = [{ apiKey: [] }];

const API = {
  openapi: '3.0.3',
  info: {
    title: 'Bookshop',
    version: '1.0.0',
    description: 'Books and their orders.',
    termsOfService: 'https://example.com/terms',
    license: { name: 'MIT', url: 'https://example.com/license' },
  },
  servers: [{ url: '/v1' }, { url: '/sandbox' }],
  tags: [
    { name: 'books', description: 'The catalogue' },
    { name: 'orders', description: 'What customers bought' },
  ],
  paths: {
    '/books': {
      get: operation('listBooks', 'books', 'List books', 'Book', {
        parameters: [
          inQuery('author', string),
          inQuery('limit', integer),
          inQuery('format', { ...string, enum: ['hardback', 'paperback', 'ebook'] }),
        ],
      }),
      post: operation('addBook', 'books', 'Add a book', 'Book', {
        requestBody: { content: content('Book') },
        security,
      }),
    },
    '/books/{bookId}': {
      get: operation('getBook', 'books', 'Find a book', 'Book', { parameters: [inPath('bookId')] }),
      delete: operation('deleteBook', 'books', 'Remove a book', 'Book', { parameters: [inPath('bookId')], security }),
    },
    '/orders': { get: operation('listOrders', 'orders', 'List orders', 'Order', { security }) },
    '/orders/{orderId}': {
      delete: operation('cancelOrder', 'orders', 'Cancel an order', 'Order', {
        parameters: [inPath('orderId')],
        security,
      }),
    },
  },
  components: {
    securitySchemes: {
      apiKey: { type: 'apiKey', in: 'header', name: 'X-Key' },
      basic: { type: 'http', scheme: 'basic' },
    },
    schemas: {
      Book: { type: 'object', xml: { name: 'book' }, properties: { id: integer, title: string, author: string } },
      Order: { type: 'object', xml: { name: 'order' }, properties: { id: integer, bookId: integer } },
    },
  },
};

export const swagger = {
  versions: ['3', '4', '5'],
  start: (version) =>
    serve((path) => {
      if (path === '/') return html(PAGE);
      if (path === '/openapi.json') return json(API);
      if (/^\/(?:v1|sandbox)\//.test(path)) return json({ id: 1 });
      return file(installed(`swagger-ui-${version}`), path);
    }),
};

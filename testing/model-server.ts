import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';

type Json = Record<string, unknown>;

export interface ModelRequest {
  system: string;
  /** All user text, joined: the question, then any feedback. */
  prompt: string;
  /** The schema in the provider's JSON Schema mode, if that mode was used. */
  schema: Json | undefined;
  path: string;
  body: Json;
  headers: IncomingHttpHeaders;
  /** Counts from 0. */
  index: number;
}

/** Gives an object (sent as JSON text), a raw string, `httpFailure(…)`, `cutOff(…)` or `toolCall(…)`, or a promise of one. */
export type Answer = (request: ModelRequest) => unknown;

export interface ModelServer {
  /** The `baseUrl` for any of the five providers. */
  url: string;
  requests: ModelRequest[];
  /** Rejects with the first error that `answer` threw, so that a failed assertion in it is not lost. */
  close(): Promise<void>;
}

/** The tokens that every reply reports. */
export const REPLY_USAGE = { inputTokens: 100, outputTokens: 20 } as const;

class HttpFailure {
  constructor(
    readonly status: number,
    readonly error: string | Json,
    readonly headers: Record<string, string>,
  ) {}
}

class CutOff {
  constructor(readonly text: string) {}
}

/** An HTTP error. A message is wrapped in the provider's error format; an object is sent as the body. */
export function httpFailure(
  status: number,
  error: string | Json = 'The stand-in failed.',
  headers: Record<string, string> = {},
): HttpFailure {
  return new HttpFailure(status, error, headers);
}

/** A reply that ran into the output limit after `text`. */
export function cutOff(text: string): CutOff {
  return new CutOff(text);
}

class ToolCall {
  constructor(
    readonly name: string,
    readonly input: Json,
  ) {}
}

/** A reply that calls one of the request's tools. Only the chat completions format carries it. */
export function toolCall(name: string, input: Json): ToolCall {
  return new ToolCall(name, input);
}

interface WireFormat {
  path: RegExp;
  messages(body: Json): unknown[];
  schema(body: Json): unknown;
  reply(text: string, cut: boolean, body: Json): Json;
  error(message: string, status: number): Json;
}

const { inputTokens, outputTokens } = REPLY_USAGE;

function at(value: unknown, ...path: (string | number)[]): unknown {
  return path.reduce((inner, key) => (inner as Json | undefined)?.[key], value);
}

function textOf(content: unknown): string {
  if (Array.isArray(content)) return content.map(textOf).join('\n');
  if (typeof content !== 'object' || content === null) return String(content ?? '');
  return textOf(at(content, 'text') ?? at(content, 'content') ?? at(content, 'parts'));
}

function openAiError(message: string): Json {
  return { error: { message, type: 'invalid_request_error', param: null, code: null } };
}

const ANTHROPIC: WireFormat = {
  path: /\/messages$/,
  messages: (body) => [{ role: 'system', content: body.system }, ...(body.messages as unknown[])],
  schema: (body) => at(body, 'output_config', 'format', 'schema') ?? at(body, 'tools', 0, 'input_schema'),
  reply(text, cut, body) {
    // Models with no JSON Schema mode are made to call a tool whose input is the answer.
    const tool = !cut && text.startsWith('{') ? at(body, 'tools', 0, 'name') : undefined;
    return {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model: body.model,
      content: [
        tool ? { type: 'tool_use', id: 'toolu_1', name: tool, input: JSON.parse(text) } : { type: 'text', text },
      ],
      stop_reason: cut ? 'max_tokens' : tool ? 'tool_use' : 'end_turn',
      stop_sequence: null,
      usage: { input_tokens: inputTokens, output_tokens: outputTokens },
    };
  },
  error: (message) => ({ type: 'error', error: { type: 'api_error', message } }),
};

const OPENAI_RESPONSES: WireFormat = {
  path: /\/responses$/,
  messages: (body) => body.input as unknown[],
  schema: (body) => at(body, 'text', 'format', 'schema'),
  reply: (text, cut, body) => ({
    id: 'resp_1',
    object: 'response',
    created_at: 1,
    model: body.model,
    status: cut ? 'incomplete' : 'completed',
    incomplete_details: cut ? { reason: 'max_output_tokens' } : null,
    output: [
      { id: 'msg_1', type: 'message', role: 'assistant', content: [{ type: 'output_text', text, annotations: [] }] },
    ],
    usage: { input_tokens: inputTokens, output_tokens: outputTokens, total_tokens: inputTokens + outputTokens },
  }),
  error: openAiError,
};

const GOOGLE: WireFormat = {
  path: /:generateContent$/,
  messages: (body) => [{ role: 'system', content: body.systemInstruction }, ...(body.contents as unknown[])],
  schema: (body) => at(body, 'generationConfig', 'responseJsonSchema'),
  reply: (text, cut) => ({
    candidates: [
      { index: 0, content: { role: 'model', parts: [{ text }] }, finishReason: cut ? 'MAX_TOKENS' : 'STOP' },
    ],
    usageMetadata: {
      promptTokenCount: inputTokens,
      candidatesTokenCount: outputTokens,
      totalTokenCount: inputTokens + outputTokens,
    },
  }),
  error: (message, code) => ({ error: { code, message, status: 'UNKNOWN' } }),
};

/** Groq and every OpenAI-compatible server. */
const CHAT_COMPLETIONS: WireFormat = {
  path: /\/chat\/completions$/,
  messages: (body) => body.messages as unknown[],
  schema: (body) => at(body, 'response_format', 'json_schema', 'schema'),
  reply: (text, cut, body) => ({
    id: 'chatcmpl-1',
    object: 'chat.completion',
    created: 1,
    model: body.model,
    choices: [{ index: 0, message: { role: 'assistant', content: text }, finish_reason: cut ? 'length' : 'stop' }],
    usage: { prompt_tokens: inputTokens, completion_tokens: outputTokens, total_tokens: inputTokens + outputTokens },
  }),
  error: openAiError,
};

const FORMATS: WireFormat[] = [ANTHROPIC, OPENAI_RESPONSES, GOOGLE, CHAT_COMPLETIONS];

function send(response: ServerResponse, status: number, body: Json, headers: Record<string, string> = {}): void {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

/** Starts a stand-in for the model providers on loopback. The request's path picks the wire format. */
export async function startModelServer(answer: Answer): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const thrown: unknown[] = [];

  async function serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const path = incoming.url?.split('?')[0] ?? '';
    const format = FORMATS.find((candidate) => candidate.path.test(path));
    if (!format) return send(response, 404, openAiError(`No route for ${path}`));

    const body = (await json(incoming)) as Json;
    const saidBy = (...roles: unknown[]): string =>
      textOf(format.messages(body).filter((message) => roles.includes(at(message, 'role'))));
    const request: ModelRequest = {
      system: saidBy('system', 'developer'),
      prompt: saidBy('user'),
      schema: format.schema(body) as Json | undefined,
      path,
      body,
      headers: incoming.headers,
      index: requests.length,
    };
    requests.push(request);

    const reply = await answer(request);
    if (reply instanceof HttpFailure) {
      const { status, error, headers } = reply;
      return send(response, status, typeof error === 'string' ? format.error(error, status) : error, headers);
    }
    if (reply instanceof ToolCall) {
      const call = {
        id: `call_${request.index}`,
        type: 'function',
        function: { name: reply.name, arguments: JSON.stringify(reply.input) },
      };
      const choices = [{ index: 0, message: { role: 'assistant', tool_calls: [call] }, finish_reason: 'tool_calls' }];
      return send(response, 200, { ...format.reply('', false, body), choices });
    }
    if (reply instanceof CutOff) return send(response, 200, format.reply(reply.text, true, body));
    send(response, 200, format.reply(typeof reply === 'string' ? reply : JSON.stringify(reply), false, body));
  }

  const server = createServer((incoming, response) => {
    serve(incoming, response).catch((error: unknown) => {
      if (incoming.complete) thrown.push(error);
      send(response, 500, openAiError(`The stand-in's answer threw: ${String(error)}`));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
      if (thrown.length > 0) throw thrown[0];
    },
  };
}

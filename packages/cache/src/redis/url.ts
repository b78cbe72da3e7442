// Reads a Redis URL. `URL` cannot, since Sentinel and Cluster take several hosts.
import { EngramConfigError } from '@engram/base';

export interface RedisUrl {
  topology: 'single' | 'sentinel' | 'cluster';
  tls: boolean;
  nodes: [Node, ...Node[]];
  username?: string;
  password?: string;
  db: number;
  /** Sentinel's name for the primary. */
  name?: string;
  sentinelUsername?: string;
  sentinelPassword?: string;
  /** For messages. It holds no user name or password. */
  shown: string;
}

interface Node {
  host: string;
  port: number;
}

const SHAPE = /^redis(s?)(?:\+(sentinel|cluster))?:\/\/(?:([^/?#]*)@)?([^/?#@]+)(\/[^?#@]*)?(?:\?([^#]*))?$/i;
const NODE = /^(?:\[([\da-f:.]+)\]|([\w.-]+))(?::(\d{1,5}))?$/i;
const SENTINEL_PARAMETERS = ['sentinelUsername', 'sentinelPassword'];

export function parseRedisUrl(url: string): RedisUrl {
  const match = SHAPE.exec(url.trim());
  if (!match) throw badUrl('is not in a form that Engram knows');
  const [, secure, kind, credentials = '', hosts = '', path = '', query = ''] = match;
  const topology = (kind?.toLowerCase() ?? 'single') as RedisUrl['topology'];

  const nodes = hosts.split(',').map((node) => nodeOf(node, topology === 'sentinel' ? 26379 : 6379));
  if (topology === 'single' && nodes.length > 1) throw badUrl('has several hosts, but neither +sentinel nor +cluster');

  const segments = path.split('/').filter(Boolean).map(decoded);
  const name = topology === 'sentinel' ? segments.shift() : undefined;
  if (topology === 'sentinel' && !name) throw badUrl('does not name the primary that the sentinels watch');
  const db = segments.join('/') || '0';
  if (!/^\d+$/.test(db)) throw badUrl('has a database that is not a number');
  if (topology === 'cluster' && Number(db) !== 0) throw badUrl('has a database, and a cluster has only database 0');

  const parameters = new URLSearchParams(query.replaceAll('+', '%2B'));
  if ([...parameters.keys()].some((each) => topology !== 'sentinel' || !SENTINEL_PARAMETERS.includes(each))) {
    throw badUrl(`has a parameter that is not known. Sentinel takes ${SENTINEL_PARAMETERS.join(' and ')}`);
  }

  const [username = '', ...password] = credentials.split(':');
  return {
    topology,
    tls: Boolean(secure),
    nodes: nodes as RedisUrl['nodes'],
    username: decoded(username) || undefined,
    password: decoded(password.join(':')) || undefined,
    db: Number(db),
    name,
    ...Object.fromEntries(parameters),
    shown: `Redis at ${hosts}`,
  };
}

function nodeOf(text: string, defaultPort: number): Node {
  const [, bracketed, plain, digits] = NODE.exec(text) ?? [];
  const [host, port] = [bracketed ?? plain, Number(digits ?? defaultPort)];
  if (!host || port < 1 || port > 65_535) throw badUrl('has a host or a port that is not valid');
  return { host, port };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw badUrl('has a % that starts no escape');
  }
}

/** Quotes nothing: in a URL that is not understood, any part may be the password. */
function badUrl(problem: string): EngramConfigError {
  return new EngramConfigError('invalid_option', `the Redis URL ${problem}`, {
    seen: [
      'The forms are redis://user:password@host:6379/0, redis+sentinel://host1,host2/name and redis+cluster://host1,host2.',
    ],
    remedy: 'Write rediss for TLS, and percent-encode any / ? # or % in a password. For more, pass an ioredis client.',
  });
}

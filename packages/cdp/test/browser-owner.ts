// A program that launches a browser, prints its process id, and never closes it. A line on stdin says how to end.
import { once } from 'node:events';
import { Call } from '@engram/base';
import { launch } from '../src/launch/launch.js';

const options = JSON.parse(process.argv[2] ?? '{}');
const { connection, pid } = await Call.run('launch', {}, (call) => launch(options, call));
await connection.root.send('Target.createTarget', { url: 'about:blank' });
await connection.root.send('Storage.setCookies', {
  cookies: [{ name: 'visit', value: 'first', url: 'http://127.0.0.1/', expires: Date.now() / 1000 + 3600 }],
});
process.stdout.write(`${pid}\n`);

const ending = String(await once(process.stdin, 'data')).trim();
process.stdin.destroy();
if (ending === 'exit') process.exit(7);
if (ending === 'throw') throw new Error('uncaught');

// A program that lends a tab and prints the address. It closes the relay, but never the browser, once a client asks.
import { Call } from '@engram/base';
import { launch } from '../src/launch/launch.js';
import { openRelay } from '../src/relay/relay.js';

const { connection } = await Call.run('launch', {}, (call) => launch({}, call));
const { targetId } = await connection.root.send('Target.createTarget', { url: 'about:blank' });
const relay = await openRelay(connection, {
  targetId,
  onCommand: (method) => void (method === 'Test.finish' && relay.close()),
});
process.stdout.write(relay.url);

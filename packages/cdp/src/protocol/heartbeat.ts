const BEAT_MS = 1000;
const BEATS_BEFORE_PROBE = 2;
const BEATS_BEFORE_GIVING_UP = 8;
/** A probe queues behind a large upload, so unsent bytes earn more time, at this slow rate. */
const UPLOAD_BYTES_PER_BEAT = 100_000;

export interface MonitoredSocket {
  readonly bytesReceived: number;
  readonly bytesUnsent: number;
  abandon(reason: string): void;
}

/**
 * Abandons a link whose peer has gone quiet without closing it, and returns the function that stops watching.
 *
 * `probe` should send a protocol command: a gateway answers WebSocket pings even when its browser is dead. Silence
 * is counted in beats, not by the clock, so a blocked event loop or a sleeping laptop is not blamed on the peer.
 */
export function startHeartbeat(link: MonitoredSocket, probe: () => void): () => void {
  let received = link.bytesReceived;
  let silentBeats = 0;
  let largestBacklog = 0;

  const timer = setInterval(() => {
    if (link.bytesReceived !== received) {
      received = link.bytesReceived;
      silentBeats = 0;
      largestBacklog = 0;
      return;
    }
    silentBeats += 1;
    largestBacklog = Math.max(largestBacklog, link.bytesUnsent);
    if (silentBeats === BEATS_BEFORE_PROBE) probe();
    if (silentBeats >= BEATS_BEFORE_GIVING_UP + Math.floor(largestBacklog / UPLOAD_BYTES_PER_BEAT)) {
      clearInterval(timer);
      link.abandon(`it answered nothing for ${(silentBeats * BEAT_MS) / 1000} seconds`);
    }
  }, BEAT_MS).unref();

  return () => clearInterval(timer);
}

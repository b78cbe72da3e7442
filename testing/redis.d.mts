export interface RedisServer {
  port: number;
  url: string;
  start(): Promise<void>;
  stop(): Promise<void>;
  kill(): Promise<void>;
  pause(): void;
  resume(): void;
  close(): Promise<void>;
}

export function freePort(): Promise<number>;
export function startRedis(lines?: string[], options?: { sentinel?: boolean }): Promise<RedisServer>;

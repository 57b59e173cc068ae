// What browsers have, and TypeScript 4.8 does not declare.

declare class CompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: "deflate");
}

declare class DecompressionStream extends TransformStream<Uint8Array, Uint8Array> {
  constructor(format: "deflate");
}

interface ServiceWorkerRegistration {
  /** Background Sync, which only Chromium has. */
  readonly sync?: { register(tag: string): Promise<void> };
}

interface Navigator {
  /** Only Safari has it. It is true in an app on the Home Screen. */
  readonly standalone?: boolean;
}

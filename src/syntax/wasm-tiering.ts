import { setFlagsFromString } from 'node:v8';

/** Below this much source, optimising the WebAssembly parsers takes longer than it saves. */
const WORTH_OPTIMISING = 1_000_000;

let isShortLived = false;

/** Says that the process will end after one judgement. It changes V8's flags, so a library must never call it. */
export function expectShortLife(): void {
  isShortLived = true;
}

/** Call before the first parser loads. A process otherwise waits at exit for an optimising compile it never uses. */
export function tuneForSourceSize(characters: number): void {
  if (isShortLived && characters < WORTH_OPTIMISING) {
    setFlagsFromString('--no-wasm-tier-up');
    setFlagsFromString('--no-wasm-dynamic-tiering');
  }
  isShortLived = false;
}

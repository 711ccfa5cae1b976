const WIDTH = 30;
const CLEAR_LINE = '\r\x1b[K';

/** A bar on standard error, drawn only on a terminal. */
export function progressBar(total: number): { show(done: number): void; clear(): void } {
  const draw = (text: string) => {
    if (process.stderr.isTTY) process.stderr.write(CLEAR_LINE + text);
  };
  return {
    show: (done) =>
      draw(`[${'#'.repeat(Math.round((WIDTH * done) / Math.max(total, 1))).padEnd(WIDTH, '-')}] ${done}/${total}`),
    clear: () => draw(''),
  };
}

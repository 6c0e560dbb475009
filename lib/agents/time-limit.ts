/** An agent's time limit. The clock pauses while the agent waits for its turn at the provider, or to try again. */
export class TimeLimit {
  private readonly ranOut = new AbortController();
  readonly signal = this.ranOut.signal;
  private timer?: NodeJS.Timeout;
  private endsAt = 0;

  constructor(seconds: number) {
    this.runFor(seconds * 1000);
  }

  async pauseDuring(wait: Promise<void>): Promise<void> {
    const left = this.endsAt - performance.now();
    this.stop();
    await wait.finally(() => this.runFor(left));
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private runFor(ms: number): void {
    this.endsAt = performance.now() + ms;
    this.timer = setTimeout(() => this.ranOut.abort(), Math.max(0, ms)).unref();
  }
}

/** `setTimeout` takes a longer delay for none at all. */
const LONGEST_TIMEOUT = 2 ** 31 - 1;

/** A sleep that can be cut short. There is one sleeper at a time, who must expect to wake early. */
export class Alarm {
  /** A timer waits at least 4 ms, and a message to oneself only for the messages before it. */
  readonly #channel = new MessageChannel();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #wake: (() => void) | undefined;

  constructor() {
    this.#channel.port1.onmessage = () => {
      this.ring();
    };
  }

  /** With `null`, it sleeps until it is rung. */
  sleep(milliseconds: number | null): Promise<void> {
    if (milliseconds !== null && milliseconds > 0) {
      const delay = Math.min(Math.ceil(milliseconds), LONGEST_TIMEOUT);
      this.#timer = setTimeout(this.ring.bind(this), delay);
    } else if (milliseconds !== null) {
      this.#channel.port2.postMessage(null);
    }
    return new Promise((resolve) => (this.#wake = resolve));
  }

  ring(): void {
    clearTimeout(this.#timer);
    this.#wake?.();
    this.#wake = undefined;
  }
}

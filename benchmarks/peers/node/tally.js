// @ts-check

/** Milliseconds, on a clock that all processes of this machine share. */
export const now = () => Number(process.hrtime.bigint()) / 1e6;

/** Counts distinct jobs as they arrive. */
export class Tally {
  distinct = 0;
  #seen = new Uint8Array(1024);
  #expected;
  #complete = () => {};

  /**
   * Resolves once the expected number have come.
   * @type {Promise<void>}
   */
  all = new Promise((resolve) => (this.#complete = resolve));

  /** @param {number} expected */
  constructor(expected) {
    this.#expected = expected;
  }

  /**
   * @param {number} number The job's.
   * @returns {boolean} False if that job has come before.
   */
  count(number) {
    if (number >= this.#seen.length) {
      const larger = new Uint8Array(2 * number);
      larger.set(this.#seen);
      this.#seen = larger;
    }
    if (this.#seen[number]) return false;
    this.#seen[number] = 1;
    if (++this.distinct === this.#expected) this.#complete();
    return true;
  }
}

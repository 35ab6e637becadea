/** The Mersenne Twister (MT19937), seeded and read as Python's `random.Random` does. */

const SIZE = 624;
const SHIFT = 397;

/**
 * @param {bigint} seed
 * @returns {() => number} Python's `random()`: 53 bits, from 0 up to 1
 */
export function pythonRandom(seed) {
  const state = seededState(seed);
  let at = 0;

  function nextWord() {
    const joined = (state[at] & 0x80000000) | (state[(at + 1) % SIZE] & 0x7fffffff);
    let word = state[(at + SHIFT) % SIZE] ^ (joined >>> 1) ^ (joined & 1 ? 0x9908b0df : 0);
    state[at] = word;
    at = (at + 1) % SIZE;
    word ^= word >>> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >>> 18);
  }

  return () => ((nextWord() >>> 5) * 2 ** 26 + (nextWord() >>> 6)) / 2 ** 53;
}

/** @param {bigint} seed Its 32-bit words, lowest first, are the key of `init_by_array`. */
function seededState(seed) {
  const key = [];
  for (let rest = seed; rest > 0n; rest >>= 32n) key.push(Number(rest & 0xffffffffn));
  const state = new Uint32Array(SIZE);
  /** @type {(index: number, factor: number) => number} */
  const spread = (index, factor) => Math.imul(state[index] ^ (state[index] >>> 30), factor);
  state[0] = 19650218;
  for (let index = 1; index < SIZE; index++) state[index] = spread(index - 1, 1812433253) + index;

  let at = 1;
  /** @type {(factor: number, addend: number) => void} */
  const mix = (factor, addend) => {
    state[at] = (state[at] ^ spread(at - 1, factor)) + addend;
    if (++at < SIZE) return;
    state[0] = state[SIZE - 1];
    at = 1;
  };
  for (let n = 0; n < SIZE; n++) mix(1664525, key[n % key.length] + (n % key.length));
  for (let n = 1; n < SIZE; n++) mix(1566083941, -at);
  state[0] = 0x80000000;
  return state;
}

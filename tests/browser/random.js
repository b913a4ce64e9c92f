// Seeded random numbers, so that a test makes the same choices on every run.

const MULTIPLIER = 48271;
const MODULUS = 2147483647;

/**
 * Returns a function that gives a whole number below its `limit`, by the MINSTD generator.
 * @param {number} seed
 */
export function seededRandom(seed) {
  let state = seed;
  return (/** @type {number} */ limit) => {
    state = (state * MULTIPLIER) % MODULUS;
    return state % limit;
  };
}

// The rule behind every draw, as the mbi-events crate has it. A candidate's "lot" is the SHA-256 of
// the text "seed:name", such as "4 8 15:518", and the lowest lot is drawn first.

const MAX_SEED_CHARACTERS = 1000;
const INVISIBLE = /[\p{White_Space}\p{Cf}\p{Cc}]|[\ufe00-\ufe0f]/gu;

/** The error for a seed that could be mistaken for another. The organiser may force such a seed. */
export class AmbiguousSeedError extends Error {}

/**
 * Reduces a seed to what a reader sees of it, without case, spaces or invisible characters. Seeds
 * with the same result could pass for one another.
 * @param {string} seed
 */
export function normalizeSeed(seed) {
  return seed.normalize("NFKD").replace(INVISIBLE, "").toLowerCase();
}

/**
 * Throws if a seed is empty or too long. Such a seed cannot be forced.
 * @param {string} seed
 */
export function checkSeed(seed) {
  if (!normalizeSeed(seed)) {
    throw new Error("The seed is empty. Give a text that nobody could have known.");
  }
  if ([...seed].length > MAX_SEED_CHARACTERS) {
    throw new Error("This seed is too long. A sheet has room for 1,000 characters.");
  }
}

/**
 * Refuses a seed that a player could not type again from a printed sheet.
 * @param {string} seed
 */
export function checkSeedIsPlain(seed) {
  const hasPlainSpaces = seed.split(" ").every((word) => word && !word.match(INVISIBLE));
  if (hasPlainSpaces && seed === seed.normalize("NFC")) return;
  throw new AmbiguousSeedError(
    "This seed has a stray space, an invisible character or a detached accent, so the same words typed again would draw another start. Type it again, or tick the box if you mean it.",
  );
}

/** @param {string} text */
async function sha256(text) {
  if (!crypto.subtle) {
    throw new Error(
      "A browser cannot make draws at this address. Open these pages from the disk, or at an https address.",
    );
  }
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Returns the hash that an organiser publishes to fix the list of candidates.
 * @param {string[]} names
 */
export function listHash(names) {
  return sha256(names.map((name) => `${name}\n`).join(""));
}

/**
 * Returns the names in the order in which a seed draws them.
 * @param {string[]} names
 * @param {string} seed
 */
export async function sortByLot(names, seed) {
  const lots = await Promise.all(names.map((name) => sha256(`${seed}:${name}`)));
  const indices = [...names.keys()].sort((a, b) => (lots[a] < lots[b] ? -1 : 1));
  return indices.map((index) => names[index]);
}

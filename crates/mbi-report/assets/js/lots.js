// The rule of every draw, as `lots.rs` and `seed.rs` of mbi-events have it.

const MAX_SEED_CHARACTERS = 1000;
const INVISIBLE = /[\p{White_Space}\p{Cf}\p{Cc}]|[\ufe00-\ufe0f]/gu;

/** The refusal of a seed that may be forced. */
export class DoubtfulSeed extends Error {}

/**
 * What a reader takes in of a seed. Seeds that are equal in this would pass for one another.
 * @param {string} seed
 */
export function looksOf(seed) {
  return seed.normalize("NFKD").replace(INVISIBLE, "").toLowerCase();
}

/** @param {string} seed */
export function checkSeed(seed) {
  if (!looksOf(seed))
    throw new Error("The seed is empty. Give a text that nobody could have known.");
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
  throw new DoubtfulSeed(
    "This seed has a stray space, an invisible character or a detached accent, so the same words typed again would draw another start. Type it again, or tick the box if you mean it.",
  );
}

/** @param {string} text */
async function sha256(text) {
  if (!crypto.subtle) {
    throw new Error("Browsers compute hashes only for a page on the disk or at an https address.");
  }
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string[]} names */
export function listHash(names) {
  return sha256(names.map((name) => `${name}\n`).join(""));
}

/**
 * The names in the order that a seed draws them.
 * @param {string[]} names
 * @param {string} seed
 */
export async function byLot(names, seed) {
  const lots = await Promise.all(names.map((name) => sha256(`${seed}:${name}`)));
  const places = [...names.keys()].sort((a, b) => (lots[a] < lots[b] ? -1 : 1));
  return places.map((place) => names[place]);
}

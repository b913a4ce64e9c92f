// The rule of every draw, as `draw.rs` has it.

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

// Setting a start up by its pieces. The address holds those that have been placed so far.

import { shared } from "./data.js";
import { byId, html, svg } from "./dom.js";
import { fieldsInAddress, navigate } from "./route.js";
import { FILES } from "./starts.js";

/** @import { Start } from "./starts.js" */

const PIECE_NAMES = { K: "King", Q: "Queen", R: "Rook", B: "Bishop", N: "Knight" };
const RANK_LENGTH = 8;

/**
 * @param {string} piece
 * @param {string} colour
 */
function pictureOf(piece, colour) {
  const use = svg("use", {
    href: `#piece-${piece.toLowerCase()}`,
    class: colour,
    width: 100,
    height: 100,
  });
  return svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, ...(piece ? [use] : []));
}

/** @param {string} pieces */
function beginsARank(pieces) {
  return shared.setups.some((setup) => setup.startsWith(pieces));
}

/**
 * Setting up is no step in the history: Back leads from the new start to the one before.
 * @param {string | undefined} placed Nothing ends the setting up.
 */
function goOnWith(placed) {
  const fields = fieldsInAddress();
  if (placed === undefined) fields.delete("setup");
  else fields.set("setup", placed);
  navigate(`#${decodeURIComponent(String(fields))}`, true);
}

/**
 * @param {number} ranks 1 for a start, or 2 for White's rank and then Black's.
 * @param {(start: Start) => string} linkOf
 */
export function runSetup(ranks, linkOf) {
  const placedSoFar = () => {
    const placed = fieldsInAddress().get("setup") ?? undefined;
    const sides = placed?.match(/.{1,8}/g) ?? [];
    const isUnderWay = sides.every(beginsARank) && (placed?.length ?? 0) < ranks * RANK_LENGTH;
    return isUnderWay ? placed : "";
  };
  const buttons = Object.entries(PIECE_NAMES).map(([piece, name]) => {
    const button = html("button", { type: "button", "aria-label": name });
    button.addEventListener("click", () => {
      const placed = (placedSoFar() ?? "") + piece;
      if (button.ariaDisabled === "true") return;
      if (placed.length < ranks * RANK_LENGTH) return goOnWith(placed);
      const [white, black = white] = (placed.match(/.{8}/g) ?? []).map((rank) =>
        shared.setups.indexOf(rank),
      );
      goOnWith(undefined);
      navigate(linkOf({ white, black }));
    });
    return { piece, button };
  });
  const show = () => {
    const placed = placedSoFar();
    byId("setup").hidden = placed === undefined;
    byId("set-up").ariaExpanded = String(placed !== undefined);
    if (placed === undefined) return;
    const isBlack = placed.length >= RANK_LENGTH;
    const [own, colour] = [placed.slice(isBlack ? RANK_LENGTH : 0), isBlack ? "black" : "white"];
    const square = `${FILES[own.length]}${isBlack ? 8 : 1}`;
    byId("setup-prompt").textContent = `Tap the ${colour} piece that stands on ${square}.`;
    const slots = FILES.map((file, at) => {
      // a1 is dark, and a8 is light.
      const shade = (at + Number(isBlack)) % 2 ? "light-slot" : "dark-slot";
      return html("div", { class: shade }, pictureOf(own[at] ?? "", colour), file);
    });
    slots[own.length].classList.add("next");
    byId("setup-rank").replaceChildren(...slots);
    for (const { piece, button } of buttons) {
      button.replaceChildren(pictureOf(piece, colour));
      button.ariaDisabled = String(!beginsARank(own + piece));
    }
    // The piece that was just placed may not be offered again, and the keyboard needs a place to go on.
    if (document.activeElement?.ariaDisabled === "true") {
      buttons.find(({ button }) => button.ariaDisabled === "false")?.button.focus();
    }
  };
  byId("setup-pieces").prepend(...buttons.map(({ button }) => button));
  byId("setup-undo").addEventListener("click", () => goOnWith(placedSoFar()?.slice(0, -1)));
  byId("set-up").addEventListener("click", () => {
    goOnWith(placedSoFar() === undefined ? "" : undefined);
  });
  addEventListener("hashchange", show);
  show();
}

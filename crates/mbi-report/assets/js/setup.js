// Lets the reader set up a start piece by piece, from the a-file. The address holds the pieces that
// have been placed so far, as in "#setup=RNB".

import { shared } from "./data.js";
import { byId, html, svg } from "./dom.js";
import { fieldsInAddress, navigate } from "./route.js";
import { FILES } from "./starts.js";

/** @import { Start } from "./starts.js" */

const PIECE_NAMES = { K: "King", Q: "Queen", R: "Rook", B: "Bishop", N: "Knight" };
const BACK_RANK_LENGTH = 8;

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
function beginsBackRank(pieces) {
  return shared.setups.some((setup) => setup.startsWith(pieces));
}

/**
 * Writes the placed pieces to the address. Setting up adds no step to the history, so Back leads
 * from the new start to the previous one.
 * @param {string | undefined} placed Undefined closes the panel.
 */
function setPlacedPieces(placed) {
  const fields = fieldsInAddress();
  if (placed === undefined) fields.delete("setup");
  else fields.set("setup", placed);
  navigate(`#${decodeURIComponent(String(fields))}`, true);
}

/**
 * Returns the pieces that the address has placed, or undefined if the panel is closed. It returns
 * "" unless the pieces are the unfinished beginning of a valid start.
 * @param {number} sideCount
 */
function placedPieces(sideCount) {
  const placed = fieldsInAddress().get("setup");
  if (placed === null) return undefined;
  const sides = placed.match(/.{1,8}/g) ?? [];
  const isUnderWay = sides.every(beginsBackRank) && placed.length < sideCount * BACK_RANK_LENGTH;
  return isUnderWay ? placed : "";
}

/**
 * Returns the start of one or two complete back ranks.
 * @param {string} placed
 * @returns {Start}
 */
function startOfPieces(placed) {
  const white = shared.setups.indexOf(placed.slice(0, BACK_RANK_LENGTH));
  const black = shared.setups.indexOf(placed.slice(-BACK_RANK_LENGTH));
  return { white, black };
}

/**
 * Shows the back rank that is being set up, and enables the pieces that may come next.
 * @param {string} placed
 * @param {{ piece: string, button: HTMLElement }[]} buttons
 */
function showSetupPanel(placed, buttons) {
  const isBlack = placed.length >= BACK_RANK_LENGTH;
  const colour = isBlack ? "black" : "white";
  const pieces = placed.slice(isBlack ? BACK_RANK_LENGTH : 0);
  const square = `${FILES[pieces.length]}${isBlack ? 8 : 1}`;
  byId("setup-prompt").textContent = `Tap the ${colour} piece that stands on ${square}.`;

  const slots = FILES.map((file, index) => {
    // a1 is dark, and a8 is light.
    const shade = (index + Number(isBlack)) % 2 ? "light-slot" : "dark-slot";
    return html("div", { class: shade }, pictureOf(pieces[index] ?? "", colour), file);
  });
  slots[pieces.length].classList.add("next");
  byId("setup-rank").replaceChildren(...slots);

  for (const { piece, button } of buttons) {
    button.replaceChildren(pictureOf(piece, colour));
    button.ariaDisabled = String(!beginsBackRank(pieces + piece));
  }
  // If the button that was just pressed is now disabled, the keyboard focus moves to another.
  if (document.activeElement?.ariaDisabled === "true") {
    buttons.find(({ button }) => button.ariaDisabled === "false")?.button.focus();
  }
}

/**
 * @param {number} sideCount 1 for a start, or 2 for White's back rank and then Black's.
 * @param {(start: Start) => string} linkOf
 */
export function initSetup(sideCount, linkOf) {
  const placePiece = (/** @type {string} */ piece) => {
    const placed = (placedPieces(sideCount) ?? "") + piece;
    if (placed.length < sideCount * BACK_RANK_LENGTH) {
      setPlacedPieces(placed);
    } else {
      setPlacedPieces(undefined);
      navigate(linkOf(startOfPieces(placed)));
    }
  };
  const buttons = Object.entries(PIECE_NAMES).map(([piece, name]) => {
    const button = html("button", { type: "button", "aria-label": name });
    button.addEventListener("click", () => {
      if (button.ariaDisabled !== "true") placePiece(piece);
    });
    return { piece, button };
  });
  const followAddress = () => {
    const placed = placedPieces(sideCount);
    byId("setup").hidden = placed === undefined;
    byId("set-up").ariaExpanded = String(placed !== undefined);
    if (placed !== undefined) showSetupPanel(placed, buttons);
  };

  byId("setup-pieces").prepend(...buttons.map(({ button }) => button));
  byId("setup-undo").addEventListener("click", () =>
    setPlacedPieces(placedPieces(sideCount)?.slice(0, -1)),
  );
  byId("set-up").addEventListener("click", () => {
    const isOpen = placedPieces(sideCount) !== undefined;
    setPlacedPieces(isOpen ? undefined : "");
  });
  addEventListener("hashchange", followAddress);
  followAddress();
}

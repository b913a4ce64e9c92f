// Finding and making elements. Text only ever enters the page as text nodes.

/**
 * The element with this id, which the template promises to be of this type.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${type.name} with the id ${id}`);
}

/** @param {string} id */
export function byId(id) {
  return typed(id, HTMLElement);
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function html(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Scrolls `box`, and never the page, until `item` is well inside it.
 * @param {Element} box
 * @param {Element} item
 */
export function scrollWithin(box, item) {
  const outer = box.getBoundingClientRect();
  const inner = item.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    box.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    box.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}

/**
 * Whether a key press is a shortcut of the browser's, such as Alt+Left.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/**
 * The children of a description list.
 * @param {string[][]} entries Each term with its description.
 */
export function terms(entries) {
  return entries.flatMap(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]);
}

/**
 * Shows why something failed, or clears that message.
 * @param {HTMLElement} place
 * @param {unknown} [problem] An error or a sentence.
 */
export function complain(place, problem) {
  const words = problem instanceof Error ? problem.message : String(problem);
  place.replaceChildren(...(problem ? [html("span", { class: "note" }, words)] : []));
}

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {Blob} contents
 */
export function save(name, contents) {
  html("a", { href: URL.createObjectURL(contents), download: name }).click();
}

/**
 * Copies text, and has the button say so for a moment.
 * @param {string} text
 * @param {HTMLElement} button
 */
export async function copy(text, button) {
  button.dataset.label ??= button.textContent ?? "";
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), 2000);
  } catch {
    // Pages served over plain HTTP have no clipboard.
    prompt("Copy this:", text);
  }
}

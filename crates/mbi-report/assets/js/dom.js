// Helpers for finding and building elements. Text only ever enters the page as text nodes, so it
// can never become markup.

/**
 * Returns the element with this id, and throws unless it has the type that the template promises.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typedById(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`The page has no ${type.name} with the id ${id}`);
}

/**
 * Returns the HTML element with this id.
 * @param {string} id
 */
export function byId(id) {
  return typedById(id, HTMLElement);
}

/** @typedef {Record<string, string | number>} Attributes */

/**
 * Builds an HTML element.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function html(tag, attributes, ...children) {
  return fillElement(document.createElement(tag), attributes, children);
}

/**
 * Builds an SVG element.
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  return fillElement(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fillElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Centres `item` in `box` along each axis on which it sticks out. Only `box` scrolls, never the
 * page.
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
 * Returns whether a key press is one of the browser's shortcuts, such as Alt+Left.
 * @param {KeyboardEvent} event
 */
export function isShortcut(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/**
 * Returns the `dt` and `dd` elements of a description list.
 * @param {string[][]} entries Each term with its description.
 */
export function definitionItems(entries) {
  return entries.flatMap(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]);
}

/**
 * Shows why something failed, or clears that message if there is no problem.
 * @param {HTMLElement} container
 * @param {unknown} [problem] An error or a sentence.
 */
export function showProblem(container, problem) {
  if (problem) container.replaceChildren(html("span", { class: "note" }, messageOf(problem)));
  else container.replaceChildren();
}

/** @param {unknown} problem An error or a sentence. */
export function messageOf(problem) {
  return problem instanceof Error ? problem.message : String(problem);
}

/**
 * Makes the browser save `contents` as a file.
 * @param {string} name
 * @param {Blob} contents
 */
export function downloadFile(name, contents) {
  html("a", { href: URL.createObjectURL(contents), download: name }).click();
}

/**
 * Copies text to the clipboard, and briefly shows "Copied" on the button.
 * @param {string} text
 * @param {HTMLElement} button
 */
export async function copyToClipboard(text, button) {
  button.dataset.label ??= button.textContent ?? "";
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
    setTimeout(() => button.replaceChildren(button.dataset.label ?? ""), 2000);
  } catch {
    // Let the reader copy the text by hand, as pages served over plain HTTP have no clipboard.
    prompt("Copy this:", text);
  }
}

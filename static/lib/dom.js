// Typed look-up and safe construction of elements. Text always goes in as text.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} at ${selector}`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * For text that changes at every frame. `textContent` would replace the text node, and a new node
 * makes the browser restyle all that lies under any ancestor with a `:has()` rule.
 * @param {Element} holder
 * @param {string} text
 */
export function setText(holder, text) {
  const { firstChild, lastChild } = holder;
  if (firstChild !== lastChild || !(firstChild instanceof Text)) holder.textContent = text;
  else if (firstChild.data !== text) firstChild.data = text;
}

/**
 * Chromium takes a quick drag for a fling, even where nothing scrolls, and then swallows the next
 * tap as the one that stops it. Claiming the drag's moves prevents that.
 * @param {HTMLElement} surface
 * @param {() => boolean} isDragging
 */
export function preventFlings(surface, isDragging) {
  const claim = (/** @type {Event} */ event) => {
    if (event.cancelable && isDragging()) event.preventDefault();
  };
  surface.addEventListener("touchmove", claim, { passive: false });
}

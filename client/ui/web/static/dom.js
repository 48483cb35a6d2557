// This module builds elements, and updates the page to match new ones. A string is only ever text.

const SVG = "http://www.w3.org/2000/svg";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value || value === 0) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const h = (tag, attributes, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export const div = (classes, ...children) => h("div", { class: classes }, children);

// Elements are kept where they can be, so that a finger on a button or a half-typed line is not
// lost to someone else's move. One with a new `data-key` is new, and plays its animation.
export function morph(parent, wanted) {
  wanted.forEach((next, place) => {
    const old = parent.childNodes[place];
    if (!old) parent.append(next);
    else if (old.nodeName !== next.nodeName || old.dataset?.key !== next.dataset?.key) old.replaceWith(next);
    else if (old.nodeType === Node.TEXT_NODE) old.data === next.data || (old.data = next.data);
    else update(old, next);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function update(old, next) {
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morph(old, [...next.childNodes]);
}

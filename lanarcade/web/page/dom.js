// Screens describe themselves afresh for each frame. Elements are kept where they can be, and with them
// focus, typing and animations. A string always becomes a text node, so it can never be markup.

/**
 * Describes an element, as in h("p.caption", {role: "status"}, "Hello"). Besides attributes, the props may hold
 * `on…` handlers, `--…` CSS variables, a `key` (a new key makes a new element), and `drawn(element)`.
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const props = rest[0]?.constructor === Object ? { ...rest.shift() } : {};
  props.class = [...classes, ...[props.class].flat()].filter(Boolean).join(" ") || null;
  return new Sketch(tag || "div", props, rest);
}

class Sketch {
  constructor(tag, { key, drawn, ...props }, children) {
    Object.assign(this, { tag, key, drawn, props, children });
  }
}

const made = new WeakMap();

export function patch(root, children) {
  if (!made.has(root)) root.replaceChildren();
  made.set(root, {});
  const finished = [];
  patchChildren(root, children, finished);
  for (const [drawn, element] of finished) drawn(element);
}

/** A child with no key is known by its place, which a false or null neighbour does not shift. */
function* identified(children, path = "") {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) yield* identified(child, `${path}${index}.`);
    else if (child instanceof Sketch) yield [`${path}${child.tag}:${child.key ?? `#${index}`}`, child];
    else if (child || child === 0) yield [`${path}${index}`, String(child)];
  }
}

function patchChildren(parent, children, finished) {
  const wanted = new Map();
  // Keys can repeat: everyone in an anonymous event has the same empty id.
  for (const [id, child] of identified(children)) wanted.set(wanted.has(id) ? `${id}@${wanted.size}` : id, child);
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const id = made.get(node)?.id;
    if (wanted.has(id)) kept.set(id, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [id, child] of wanted) {
    const isText = typeof child === "string";
    const node = kept.get(id) ?? (isText ? document.createTextNode(child) : newElement(child.tag, parent));
    if (!isText) {
      patchProps(node, made.get(node)?.props ?? {}, child.props);
      patchChildren(node, child.children, finished);
      if (child.drawn) finished.push([child.drawn, node]);
    } else if (node.data !== child) node.data = child;
    made.set(node, { id, props: child.props });
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

const SVG = "http://www.w3.org/2000/svg";
const newElement = (tag, parent) =>
  (tag === "svg" || parent.namespaceURI === SVG ? document.createElementNS(SVG, tag) : document.createElement(tag));

function patchProps(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name] ?? null;
    if (value === (before[name] ?? null)) continue;
    if (name.startsWith("on")) element[name] = value;
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

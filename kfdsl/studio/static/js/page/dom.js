// The page is a function of its state. `h` describes an element, and `redraw` brings the document in line.
// Elements that stay are kept, with their focus and scroll position. Strings only ever become text nodes.

const SVG_TAGS = new Set(["svg", "path", "polygon", "line", "circle", "text"]);
const LIVE_PROPERTIES = new Set(["value", "checked"]);

const afterwards = [];
let root, view, isPending;

/** What `h` gives. It has a class so that it cannot be taken for props, nor props for it. */
class Description {
  constructor(tag, props, children, text) {
    Object.assign(this, { tag, props, children, text });
  }
}

/** `h("button.primary", {onclick}, "Save")`. `style` holds custom properties; `drawn` gets the element. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const hasProps = rest[0]?.constructor === Object;
  const props = hasProps ? { ...rest.shift() } : {};
  for (const [name, isOn] of Object.entries(props.class ?? {})) if (isOn) classes.push(name);
  props.class = classes.join(" ") || null;
  const children = rest
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Description ? child : new Description("#text", {}, [], String(child))));
  return new Description(tag || "div", props, children);
}

export function mount(element, drawPage) {
  [root, view] = [element, drawPage];
  redraw();
}

export function redraw() {
  if (isPending || !root) return;
  isPending = true;
  queueMicrotask(() => {
    isPending = false;
    patchChildren(root, h("div", view()).children);
    for (const task of afterwards.splice(0)) task();
  });
}

export function afterRedraw(task) {
  afterwards.push(task);
  redraw();
}

function patchChildren(parent, wanted) {
  const nameOf = (node) => `${node.tag} ${node.props.key ?? node.props.class?.split(" ")[0] ?? ""}`;
  const spare = Map.groupBy(parent.childNodes, (element) => nameOf(element.described));
  const elements = wanted.map((node) => spare.get(nameOf(node))?.shift() ?? create(node.tag));
  for (const element of [...spare.values()].flat()) element.remove();
  elements.forEach((element, index) => {
    if (parent.childNodes[index] !== element) parent.insertBefore(element, parent.childNodes[index] ?? null);
    patch(element, wanted[index]);
  });
}

function create(tag) {
  if (tag === "#text") return document.createTextNode("");
  return SVG_TAGS.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
}

function patch(element, node) {
  if (element.described === node) return;
  const old = element.described?.props ?? {};
  element.described = node;
  if (node.tag === "#text") {
    if (element.data !== node.text) element.data = node.text;
    return;
  }
  const names = Object.keys({ ...old, ...node.props });
  for (const name of names) if (!LIVE_PROPERTIES.has(name)) set(element, name, node.props[name], old[name]);
  patchChildren(element, node.children);
  for (const name of LIVE_PROPERTIES) {
    if (name in node.props && element[name] !== node.props[name]) element[name] = node.props[name];
  }
  if (node.props.drawn) afterwards.push(() => node.props.drawn(element));
}

/** Whatever an event changes is drawn. No form leaves the page. */
const listener = (handle) => (event) => {
  if (event.type === "submit") event.preventDefault();
  redraw();
  handle(event);
};

function set(element, name, value, old) {
  if (name === "key" || name === "drawn" || value === old) return;
  if (name.startsWith("on")) {
    element[name] = value ? listener(value) : null;
  } else if (name === "style") {
    for (const key in { ...old, ...value }) {
      if (value?.[key] !== old?.[key]) element.style.setProperty(`--${key}`, value?.[key] ?? "");
    }
  } else if (value == null || (value === false && !name.startsWith("aria-"))) {
    element.removeAttribute(name);
  } else {
    element.setAttribute(name, value);
  }
}

// The page's elements, its address, and files loaded once.
export const $ = (selector, within = document) => within.querySelector(selector);
export const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

export const root = new URL("../", import.meta.url).href;
export const language = document.documentElement.lang;
export const home = `${root}${language}/`;

// Children are appended as nodes or as text, so a name is never read as HTML.
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// A screen reader repeats a status whenever it is written, so the same words are left alone.
export function say(status, text) {
  if (status.textContent !== text) status.textContent = text;
}

const loaded = new Map();

function once(address, load) {
  if (!loaded.has(address)) {
    loaded.set(address, load());
    loaded.get(address).catch(() => loaded.delete(address));
  }
  return loaded.get(address);
}

export const loadJson = (address) =>
  once(address, async () => {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`${address}: ${response.status}`);
    return response.json();
  });

export const loadScript = (name) =>
  once(
    name,
    () =>
      new Promise((onload, onerror) => {
        const script = element("script", { src: `${root}assets/vendor/${name}` });
        document.head.append(Object.assign(script, { onload, onerror }));
      }),
  );

export const query = () => new URLSearchParams(location.search);

// Keeps the state in the address, and in the links that should carry it along.
export function setQuery(values) {
  const kept = new URLSearchParams(Object.entries(values).filter(([, value]) => value));
  const search = kept.size ? `?${kept}`.replaceAll("%2C", ",") : "";
  history.replaceState(null, "", location.pathname + search + location.hash);
  attachQuery();
}

export function attachQuery() {
  for (const link of $$("a[data-keeps-query]")) link.search = location.search;
  dispatchEvent(new Event("querychange"));
}

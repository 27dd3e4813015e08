import { download } from "../files.ts";
import type { Size } from "./wire.ts";

const SVG = "http://www.w3.org/2000/svg";
const SHAPE = ["fill", "stroke", "stroke-width", "stroke-dasharray"];
const STYLES: Record<string, string[]> = {
  rect: SHAPE,
  path: SHAPE,
  text: ["fill", "font-family", "font-size", "font-weight"],
};
const GEOMETRY = ["transform", "x", "y", "width", "height", "rx", "d", "text-anchor"];

function create(name: string, attributes: [string, string | number | null][]): Element {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of attributes) if (value !== null) element.setAttribute(key, `${value}`);
  return element;
}

/** A copy that needs no style sheet. */
function styledCopy(element: Element): Element {
  const style = getComputedStyle(element);
  const copy = create(element.localName, [
    ...GEOMETRY.map((name): [string, string | null] => [name, element.getAttribute(name)]),
    ...(STYLES[element.localName] ?? []).map((name): [string, string] => [name, style.getPropertyValue(name)]),
  ]);
  for (const child of element.childNodes) copy.append(child instanceof Element ? styledCopy(child) : child.cloneNode());
  return copy;
}

/** Saves the whole drawing, in the colours of the current theme. The serialiser escapes all names. */
export function saveSvg(drawing: Element, size: Size, name: string): void {
  const extent = Object.entries(size);
  const svg = create("svg", [...extent, ["viewBox", `0 0 ${size.width} ${size.height}`]]);
  const title = create("title", []);
  title.textContent = `Control-flow graph of @${name}`;
  const background = create("rect", [...extent, ["fill", getComputedStyle(document.body).backgroundColor]]);
  svg.append(title, background, styledCopy(drawing));
  const file = new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" });
  download(`${name.replace(/[^\w.-]+/g, "_").slice(0, 80)}.svg`, file);
}

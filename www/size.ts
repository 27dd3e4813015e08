type Size = { width: number; height: number };

/** Reports the size of `element` now and whenever it changes. Gives a function that stops that. */
export function watchSize(element: Element, listener: (size: Size) => void): () => void {
  const observer = new ResizeObserver(() => listener({ width: element.clientWidth, height: element.clientHeight }));
  observer.observe(element);
  return () => observer.disconnect();
}

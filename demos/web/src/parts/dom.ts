// Finding and making elements. Nothing here or elsewhere turns a string into markup.

/** The element that the page is known to have. */
export function part<T extends Element>(parent: ParentNode, selector: string, kind: new () => T): T {
  const element = parent.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}.`);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function button(text: string, onclick: () => void): HTMLButtonElement {
  return make("button", { type: "button", onclick }, text);
}

/** Equal text is left alone, which spares a layout and keeps the reader's selection. */
export function write(element: Node, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function whenNear(element: Element, margin: string, tell: (isNear: boolean) => void): void {
  const observer = new IntersectionObserver((entries) => entries.forEach((entry) => tell(entry.isIntersecting)), {
    rootMargin: margin,
  });
  observer.observe(element);
}

import { Figure } from "../figure/figure.js";

export type AnyFigure = Figure<unknown, unknown, unknown>;

/** The figure whose id is in `for`. Without that, the last one before the element, else the next. */
export function figureFor(element: Element): AnyFigure | undefined {
  const id = element.getAttribute("for");
  const stateful = (element.getRootNode() as ParentNode).querySelectorAll("[data-state]");
  const all = [...stateful].filter((one): one is AnyFigure => one instanceof Figure);
  const precedes = (figure: Element) =>
    element.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_PRECEDING;
  return id ? all.find((figure) => figure.id === id) : (all.findLast(precedes) ?? all[0]);
}

export function noFigure(element: Element): string {
  const id = element.getAttribute("for");
  return id ? `for is "${id}"; it must be the id of a figure` : "there is no figure in the page";
}

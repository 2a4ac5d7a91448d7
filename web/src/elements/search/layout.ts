import { split } from "../../scene/geometry.js";
import type { Aspect, Panel } from "../../scene/stage.js";
import type { Values } from "../figure/attributes.js";
import { chartPanels } from "./charts.js";
import { curvePanel } from "./curve.js";
import type { Drawing } from "./drawing.js";
import { generationPanels } from "./generation.js";
import { racePanels } from "./race-map.js";
import { termPanels } from "./terms.js";
import { whitenedPanel } from "./whitened.js";

export function aspectOf({ view, charts }: Values): Aspect {
  if (view === "optimizer") return { wide: 2.05, narrow: 0.58 };
  if (view === "generation") return { wide: 2.05, narrow: 0.68 };
  return charts === "none" ? { wide: 1.7, narrow: 1.1 } : { wide: 1.95, narrow: 0.7 };
}

/** The map, with what the view sets beside it, or below it in a narrow column. */
export function searchPanels(drawing: Drawing): Panel[] {
  const { box, narrow } = drawing.scene;
  const { values, dimension, charts } = drawing.moment.current.race;
  const parts = (share: number) => split(box, narrow ? "rows" : "columns", share, narrow ? 2 : 14);
  if (values.view === "optimizer") {
    const [real, seen] = parts(0.5);
    return [...racePanels(drawing, real), whitenedPanel(drawing, seen)];
  }
  if (values.view === "generation") {
    const [map, terms] = parts(0.6);
    return [...generationPanels(drawing, map), ...termPanels(drawing, terms)];
  }
  const [map, side] = charts.length === 0 ? [box] : parts(dimension > 2 ? 0.44 : 0.61);
  return [
    ...(dimension === 1 ? [curvePanel(drawing, map)] : racePanels(drawing, map)),
    ...(side ? chartPanels(drawing, side) : []),
  ];
}

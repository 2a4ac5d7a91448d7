import { wrongValue } from "../../api/refusal.js";
import type { OptionRow } from "./attributes.js";

export type Evaluate = (point: number[]) => number;

export const objectiveOption: OptionRow = {
  name: "objective",
  type: "data",
  help: "A formula, a built-in's name, or a record as JSON.",
};

/** The author's own function, if the objective is one. In a figure it must answer at once. */
export function authorsFunction(objective: unknown): Evaluate | undefined {
  if (typeof objective !== "function") return undefined;
  return (point) => {
    const value: unknown = objective(point);
    if (typeof value !== "number") throw wrongValue(value);
    return value;
  };
}

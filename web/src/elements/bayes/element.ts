import { html } from "lit";
import { searchOptionTable } from "../../generated/tables.js";
import type { Moment } from "../../run/player.js";
import type { Row } from "../../run/timeline.js";
import { coordinates, significant, whole } from "../../scene/format.js";
import type { Point } from "../../scene/geometry.js";
import type { Aspect, Panel, Scene } from "../../scene/stage.js";
import { freedOnError } from "../../wasm/handle.js";
import type { Core } from "../../wasm/load.js";
import type { Configuration, Definition } from "../figure/configuration.js";
import { caption, choiceRow, readouts } from "../figure/controls.js";
import { Figure } from "../figure/figure.js";
import { objectiveOption } from "../figure/objective.js";
import type { Field } from "../figure/settings.js";
import { bayesMessages } from "../words/index.js";
import { curvePanels } from "./curves.js";
import { mapPanels } from "./maps.js";
import { readProblem } from "./problem.js";
import {
  type Acquisition,
  type BayesEdit,
  type BayesFrame,
  BayesSimulation,
  mostEvaluations,
} from "./simulation.js";

const shared = ["lower", "upper", "acquisition", "kernel", "seed"];
const threeValleys = { objective: "sin(3x) + x^2/4 - x/2", lower: -3, upper: 4 };

/** The hint, unless there is a reason to give why the next point is not at the acquisition's peak. */
function captionOf(frame: BayesFrame | undefined): number {
  if (!frame || frame.pick) return 0;
  if (frame.spreading) return 1;
  return frame.peakIsKnown ? 2 : 0;
}

/** `<fogwalk-bayes>`: a posterior, its acquisition and the next point. */
export class BayesFigure extends Figure<BayesFrame, BayesEdit> {
  static override definition: Definition = {
    options: [
      objectiveOption,
      ...searchOptionTable.filter(({ name }) => shared.includes(name)),
      { name: "points", type: "matrix", help: "The points that are evaluated at the start." },
      {
        name: "maxEvaluations",
        type: "integer",
        min: 1,
        max: mostEvaluations,
        help: "The run ends after this many.",
      },
    ],
    defaults: ({ objective }) => ({ acquisition: "ei", ...(!objective && threeValleys) }),
  };

  protected async simulate(core: Core, { values }: Configuration): Promise<BayesSimulation> {
    const problem = await readProblem(values);
    return freedOnError(problem, () => new BayesSimulation(core, problem, values));
  }

  protected draw(scene: Scene, moment: Moment<BayesFrame>): Panel[] {
    const words = this.say(bayesMessages);
    const dimension = moment.current.problem.box.length;
    const panels =
      dimension === 1 ? curvePanels(scene, moment, words) : mapPanels(scene, moment.current, words);
    const at = (point: Point) => {
      this.edit({ pick: point.slice(0, dimension) }, "pick");
      void this.step();
    };
    return panels.map((panel) => ({ ...panel, pick: { label: words.pick, at } }));
  }

  protected describe({ observations, best, next, acquisition, ...frame }: BayesFrame): object {
    const lengthScales = frame.problem.box.map(
      ([low, high], index) => (high - low) * (frame.lengthScales?.[index] ?? Number.NaN),
    );
    const evaluations = observations.length;
    return { evaluations, observations, best: best ?? null, next, acquisition, lengthScales };
  }

  /** A row for each evaluation, those of frame 0 too. */
  protected tabulate({ observations }: BayesFrame): Row[] {
    let best = Infinity;
    return observations.map(({ x: [x = null, y = null], f }, index) => {
      if (Number.isFinite(f)) best = Math.min(best, f);
      return { evaluations: index + 1, x, y, f, best };
    });
  }

  protected heading(): string {
    return this.say(bayesMessages).heading;
  }

  protected summarize({ observations, best, next }: BayesFrame): string {
    return this.say(bayesMessages).summary(
      observations.length,
      significant(best?.f),
      coordinates(next),
    );
  }

  protected override aspect(): Aspect {
    return { wide: 1.6, narrow: 0.95 };
  }

  protected override framesPerSecond(): number {
    return 1.25;
  }

  protected override fields(): Field[] {
    const words = this.say(bayesMessages);
    return [
      ...(["objective", "lower", "upper"] as const).map((name) => ({ name, label: words[name] })),
      { name: "kernel", label: words.kernel, choices: { matern52: "Matérn 5/2", rbf: "RBF" } },
    ];
  }

  protected override header(): unknown {
    const { acquisition: label, ei, ucb } = this.say(bayesMessages);
    const { acquisition } = this.current ?? this.configuration.values;
    return choiceRow(label, { ei, ucb }, acquisition as Acquisition, (chosen) =>
      this.edit({ acquisition: chosen }, "acquisition"),
    );
  }

  protected override notes(current: BayesFrame | undefined): unknown {
    const words = this.say(bayesMessages);
    const best = current?.best;
    const found = best
      ? `f(${coordinates(best.x)}) = ${significant(best.f, 4)}`
      : significant(null);
    // A row each, or the longer would wrap now and then, and shift the page.
    const rows = [
      { label: words.evaluations, value: whole(current?.observations.length) },
      { label: words.best, value: found },
    ].map((row) => readouts([row]));
    return html`${rows}${caption([words.hint, words.spreading, words.knownPeak], captionOf(current))}`;
  }
}

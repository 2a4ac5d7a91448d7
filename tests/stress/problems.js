// Seeded convex problems with a known minimum: shifted, scaled, turned, bounded and partly NaN.
import fc from "fast-check";

const power = (low, high) =>
  fc.integer({ min: low * 10, max: high * 10 }).map((e) => 10 ** (e / 10));
const signed = fc.integer({ min: -1000, max: 1000 }).map((value) => value / 997);

const variable = fc.record({
  start: signed,
  offset: signed,
  mirror: signed,
  stiffness: fc.integer({ min: 0, max: 100 }),
  bound: fc.constantFrom("none", "none", "box", "below", "active", "fixed"),
});

const recipe = fc.record({
  variables: fc.oneof(
    { weight: 19, arbitrary: fc.array(variable, { minLength: 1, maxLength: 6, size: "max" }) },
    { weight: 1, arbitrary: fc.array(variable, { minLength: 7, maxLength: 30, size: "max" }) },
  ),
  shape: fc.constantFrom("bowl", "bowl", "cone", "ridges", "quartic"),
  condition: power(0, 4),
  unit: power(-6, 6),
  unitSpread: fc.constantFrom(1, 1, 1000),
  farness: fc.constantFrom(0, 1, 100),
  gain: power(-12, 12),
  floor: fc.constantFrom(0, 0, 1, -100),
  bounded: fc.boolean(),
  turned: fc.boolean(),
  partlyNaN: fc.constantFrom(false, false, true),
  seed: fc.nat(2 ** 32 - 1),
});

function build({ variables, shape, condition, unit, unitSpread, farness, ...rest }) {
  const size = variables.length;
  const units = variables.map((_, i) => unit * unitSpread ** (i % 2));
  const centre = variables.map(({ offset }, i) => offset * farness * units[i]);
  const weights = variables.map(({ stiffness }) => condition ** (stiffness / 100));
  // A reflection turns the axes.
  const length = Math.hypot(...variables.map(({ mirror }) => mirror));
  const normal = variables.map(({ mirror }) => (rest.turned && length ? mirror / length : 0));
  const kinds = variables.map(({ bound }) => (rest.bounded ? bound : "none"));
  const at = (i, steps) => centre[i] + steps * units[i];

  // The function falls on past an active bound, which keeps the minimum at the centre.
  const tilts = kinds.map((kind) => (kind === "active" ? 1 : 0));
  const steps = new Float64Array(size);

  /** How far above its minimum the problem is, before the gain and the floor. */
  const excess = (x) => {
    let along = 0;
    let slope = 0;
    for (let i = 0; i < size; i++) {
      steps[i] = (x[i] - centre[i]) / units[i];
      along += normal[i] * steps[i];
      slope += tilts[i] * steps[i];
    }
    let sum = 0;
    for (let i = 0; i < size; i++) {
      const z = steps[i] - 2 * along * normal[i];
      sum +=
        weights[i] *
        (shape === "ridges" ? Math.abs(z) : shape === "quartic" ? z * z * z * z : z * z);
    }
    return (shape === "cone" ? Math.sqrt(sum) : sum) + slope;
  };
  const side = (reach) => kinds.map((kind, i) => at(i, reach[kind]));
  const lower = side({ none: -Infinity, box: -3, below: -3, active: 0, fixed: 0 });
  const upper = side({ none: Infinity, box: 4, below: Infinity, active: 4, fixed: 0 });
  const x0 = variables.map(({ start }, i) =>
    Math.min(Math.max(at(i, 3 * start), lower[i]), upper[i]),
  );
  const edge = Math.max(x0[0], at(0, 0.5));
  const objective = (x) =>
    rest.partlyNaN && x[0] > edge ? Number.NaN : rest.gain * (excess(x) + rest.floor);
  return { objective, excess, shape, options: { x0, lower, upper, seed: rest.seed } };
}

export const randomProblems = (count) =>
  fc.sample(fc.noBias(recipe), { seed: 1, numRuns: count }).map(build);

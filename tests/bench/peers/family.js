// Runs outside implementations of the methods that CMA-ES is compared with. As a script, it records
// their evaluation counts in tests/data/family.json.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { quit, root } from "../../../build-scripts/shell.js";
import { buildWithPagmo, python, runAlone } from "../support.js";

const commands = {
  pagmo: () => [
    buildWithPagmo("family", ["-std=c++20", "-O2"]) ?? quit("This needs Debian's libpagmo-dev."),
  ],
  SciPy: () => python("family.py"),
  pycma: () => python("family.py"),
  DEAP: () => python("family.py", "deap"),
};

/** One `{ evaluations, f, seconds }` for each seed. `evaluations` is null where the budget ran out. */
export function runPeer(peer, method, { name, n, target, budget }, seeds) {
  const [program, ...args] = [...commands[peer](), method, name, n, target, budget, seeds];
  const lines = runAlone(program, args).trim();
  return lines.split("\n").map((line) => {
    const [evaluations, f, seconds] = line.split(" ").map(Number);
    return { evaluations: evaluations || null, f, seconds };
  });
}

const cloud = { sigma: 2 };
const box = { lower: -5, upper: 5 };
const smooth = (target) => [
  { name: "sphere", n: 2, target },
  { name: "sphere", n: 10, target },
  { name: "ellipsoid", n: 10, target },
];
const rastrigin = (n, target) => ({ name: "rastrigin", n, target });

/** Each peer, with the options that make Fogwalk's method the same one. */
const pairings = [
  ["DEAP", { method: "one-plus-one", ...cloud }, smooth(1e-8)],
  ["pagmo", { method: "xnes", ...cloud }, smooth(1e-8)],
  ["pagmo", { method: "pso", ...box }, [...smooth(1e-8), rastrigin(2, 1e-8)]],
  ["pagmo", { method: "ga", ...box }, [...smooth(1e-2).slice(1), rastrigin(10, 1e-2)]],
  ["pagmo", { method: "de", ...box, populationSize: 50, differentialWeight: 0.6 }, smooth(1e-8)],
  ["SciPy", { method: "de", ...box, populationSize: 50 }, [...smooth(1e-8), rastrigin(2, 1e-8)]],
];

function record() {
  const seeds = 21;
  const rows = pairings.flatMap(([peer, options, problems]) =>
    problems.map((problem) => {
      const runs = runPeer(peer, options.method, { ...problem, budget: 200000 }, seeds);
      return { peer, options, ...problem, evaluations: runs.map((run) => run.evaluations) };
    }),
  );
  const noisy = { name: "sphere", n: 10, target: -1, budget: 100000 };
  const data = {
    source:
      "pagmo 2.18.0 (xnes, pso, sga, de), SciPy 1.18.1 (differential_evolution), DEAP 1.4 " +
      "(cma.StrategyOnePlusLambda) and pycma 4.0.0 (NoiseHandler), unmodified, with seeds 1 to 21. " +
      "Recorded by `node tests/bench/peers/family.js`; family.cpp and family.py have the settings.",
    how:
      "Evaluations up to the first value at or below the target, or null after 200,000. Clouds " +
      "start at (3, …, 3) with sigma 2, and populations fill [-5, 5]. The ellipsoid has condition " +
      "1e4 and is not rotated. `noise` has the true value at the last mean, under unit normal noise.",
    rows,
    noise: { ...noisy, atMean: runPeer("pycma", "noise", noisy, seeds).map((run) => run.f) },
  };
  writeFileSync(join(root, "tests/data/family.json"), `${JSON.stringify(data)}\n`);
}

if (process.argv[1] === import.meta.filename) record();

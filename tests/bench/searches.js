// Whole `minimize` calls with a JavaScript objective, beside other libraries. All run Rosenbrock's
// function from the same start, for the same number of evaluations at most.
// Its package has no ES module that Node can load, and sets the global `fmin`.
import "fmin";
import { minimize } from "fogwalk";
import { askPython, buildWithPagmo, microseconds, rosenbrock, runAlone, start } from "./support.js";

const box = { lower: -5, upper: 5 };
/** Our options, the number of variables, and the ratio wanted over each peer. */
const races = [
  [{}, 2, { pycma: 0, "pagmo cmaes": 0 }],
  [{}, 10, { pycma: 100, "pagmo cmaes": 5 }],
  [{}, 40, { pycma: 50, "pagmo cmaes": 15 }],
  [{}, 100, { pycma: 20, "pagmo cmaes": 30 }],
  [{}, 200, { pycma: 10, "pagmo cmaes": 30 }],
  [{ method: "nelder-mead" }, 2, { fmin: 0 }],
  [{ method: "nelder-mead" }, 5, { fmin: 0 }],
  [{ method: "nelder-mead" }, 20, { fmin: 2 }],
  [{ covariance: "diagonal" }, 100, { "pycma diagonal": 2 }],
  [{ covariance: "limited" }, 1000, { "pycma diagonal": 2 }],
  [{ restarts: 9, restartStrategy: "bipop" }, 10, { pycma: 2 }],
  // pagmo with its own defaults. The suite `family` gives it the same variant as ours.
  ...[10, 40].flatMap((size) => [
    [{ method: "pso", ...box }, size, { "pagmo pso": 2 }],
    [{ method: "ga", ...box }, size, { "pagmo sga": 2 }],
    [{ method: "de", ...box }, size, { "pagmo de": 2, "SciPy DE": 0 }],
  ]),
];
const budget = (size) => (size <= 2 ? 500 : 4000);

function timeFmin(size) {
  return microseconds(() => {
    let calls = 0;
    globalThis.fmin.nelderMead((x) => ++calls && rosenbrock(x), start(size), {
      maxIterations: budget(size),
    });
    return calls;
  });
}

async function timePeer(peer, size, pagmo) {
  if (peer === "fmin") return timeFmin(size);
  if (!peer.startsWith("pagmo")) {
    return askPython("searches.py", { peer, x0: start(size), budget: budget(size) });
  }
  // pagmo decomposes so often that a tenth of the budget is enough to time it in many variables.
  const evaluations = size >= 100 ? budget(size) / 10 : budget(size);
  return pagmo && Number(runAlone(pagmo, [peer.split(" ")[1], size, evaluations]));
}

export default async function searches() {
  const pagmo = buildWithPagmo("pagmo", ["-std=c++17", "-O3"]);
  if (!pagmo) console.error("pagmo is left out: install Debian's libpagmo-dev to include it.");
  const rows = [];
  for (const [options, size, peers] of races) {
    const all = { ...options, x0: start(size), maxEvaluations: budget(size) };
    const ours = await microseconds(
      async (seed) => (await minimize(rosenbrock, { ...all, seed })).evaluations,
    );
    const { lower: _, upper: __, method = "cmaes", ...rest } = options;
    const work = [method, ...Object.entries(rest).map((pair) => pair.join(" ")), `n = ${size}`];
    for (const [peer, target] of Object.entries(peers)) {
      const theirs = await timePeer(peer, size, pagmo);
      rows.push({ work: work.join(", "), ours, unit: "µs/evaluation", peer, theirs, target });
    }
  }
  return rows;
}

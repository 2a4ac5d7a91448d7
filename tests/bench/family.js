// Whole `minimize` calls with a JavaScript objective, beside each method's fastest peer.
import { minimize } from "fogwalk";
import { runPeer } from "./peers/family.js";
import { microseconds } from "./support.js";

const methods = [
  ["one-plus-one", { method: "one-plus-one" }, "DEAP"],
  ["xnes", { method: "xnes" }, "pagmo"],
  ["pso", { method: "pso" }, "pagmo"],
  ["ga", { method: "ga" }, "pagmo"],
  ["de", { method: "de", populationSize: 50 }, "pagmo"],
  ["noise", { noiseHandling: true }, "pycma"],
];

function sphere(x) {
  let sum = 0;
  for (let i = 0; i < x.length; i++) sum += x[i] * x[i];
  return sum;
}

function time(options, n, maxEvaluations) {
  const x0 = new Array(n).fill(3);
  const all = { ...options, x0, seed: 1, maxEvaluations, toleranceX: 0, toleranceF: 0 };
  return microseconds(async () => (await minimize(sphere, all)).evaluations);
}

export default async function family() {
  const rows = [];
  const unit = "µs an evaluation";
  for (const [method, options, peer] of methods) {
    for (const n of [2, 10, 40, 100]) {
      const budget = n === 2 || peer !== "pagmo" ? 1000 : 5000;
      const runs = runPeer(peer, method, { name: "sphere", n, target: -1, budget }, 3);
      const theirs = 1e6 * Math.min(...runs.map((run) => run.seconds));
      const ours = await time(options, n, budget);
      rows.push({ work: `${method}, ${n} variables`, ours, unit, peer, theirs, target: 2 });
    }
  }
  for (const n of [100, 1000, 10000]) {
    const ours = await time({ covariance: "limited" }, n, 2000);
    rows.push({ work: `limited, ${n} variables`, ours, unit });
  }
  return rows;
}

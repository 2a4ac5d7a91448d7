// Whole `plan` calls in a closed loop, beside the same controller in NumPy.
import { createController } from "fogwalk";
import { askPython, microseconds } from "./support.js";

const discs = (count) =>
  Array.from({ length: count }, (_, i) => ({
    x: 2.3 + (i % 3) * 0.9,
    y: i === 0 ? 0 : (i % 2 ? 1 : -1) * (0.8 + i * 0.2),
    radius: 0.5,
  }));

const pointMassAsFormulas = {
  model: {
    state: ["x", "y", "vx", "vy"],
    controls: ["ax", "ay"],
    dynamics: ["vx", "vy", "ax", "ay"],
    costs: { speed: "0.1 (vx^2 + vy^2)" },
  },
  goal: [4.6, 0],
  sigma: 3,
  limit: 7,
};

const large = { samples: 4096, horizon: 50, obstacles: discs(1) };
const raced = [
  ["MPPI, K = 4096, T = 50, 1 obstacle", large, 5],
  ["MPPI, K = 4096, T = 50, 8 obstacles", { ...large, obstacles: discs(8) }, 5],
  ["MPPI, K = 40960, T = 50", { ...large, samples: 40960 }],
  ["MPPI, K = 256, T = 25", { ...large, samples: 256, horizon: 25 }],
  ["MPPI, K = 16, T = 25", { ...large, samples: 16, horizon: 25 }],
  ["MPPI, K = 4096, T = 50, formula dynamics", { ...large, ...pointMassAsFormulas }],
];
const alone = [
  ["MPPI, K = 4096, T = 50, car", { ...large, model: "car" }],
  ["MPPI, K = 4096, T = 50, pendulum", { ...large, model: "pendulum", obstacles: undefined }],
  ["CEM control, K = 4096, T = 50", { ...large, weighting: "cem" }],
  ["iCEM control, K = 4096, T = 50", { ...large, weighting: "icem" }],
];

const steps = ({ samples }) => Math.min(200, Math.ceil(32768 / samples));

async function milliseconds(options) {
  const controller = await createController({ ...options, seed: 1 });
  const start = controller.settings.state.map(() => 0);
  const time = await microseconds(() => {
    let state = start;
    for (let step = 0; step < steps(options); step++) {
      state = controller.advance(state, controller.plan(state).action);
    }
    return steps(options);
  });
  controller.dispose();
  return time / 1000;
}

export default async function control() {
  const cases = raced.map(([, options]) => ({ ...options, rounds: 8, steps: steps(options) }));
  const theirs = askPython("mppi.py", cases);
  const rows = [];
  for (const [i, [work, options, target]] of [...raced, ...alone].entries()) {
    const peer = i < raced.length ? { peer: "NumPy", theirs: theirs[i], target } : {};
    rows.push({ work, ours: await milliseconds(options), unit: "ms a plan", ...peer });
  }
  return rows;
}

/** @import { Case } from "../case.js" */

/** @type {(items: number, channels: number, estimate?: "shrinkage") => Case} */
const simulation = (items, channels, estimate) => ({
  name: `10 experiments at 4 levels, ${items} × ${channels}, by ${estimate ?? "the true covariance"}`,
  inputs: () => ({}),
  likeness: (_, engine) => () =>
    engine.simulateNoise([0.25, 0.5, 1, 2], { items, channels, estimate, draws: 10 }),
});

// A simulation has at most 500 items.
export default [
  simulation(14, 20),
  simulation(120, 20),
  simulation(120, 200, "shrinkage"),
  simulation(500, 20),
];

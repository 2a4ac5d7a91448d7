"""MPPI on the point mass in NumPy. Reads a list of cases as JSON, and prints ms for each plan.

It is written for speed: samples lie along the last axis, every array is reused, the fastest of
NumPy's generators draws the noise, and the temperature is fixed. Two forms are timed, a loop
over the horizon that stays in the cache and cumulative sums over whole arrays, and the faster
one counts.
"""

import json
import sys
import time

import numpy as np

DT, SIGMA, LIMIT, TEMPERATURE = 0.1, 3.0, 7.0, 1.0
GOAL = np.array([[4.6], [0.0]])


class Planner:
    def __init__(self, samples, horizon, obstacles):
        self.random = np.random.Generator(np.random.SFC64(1))
        self.nominal = np.zeros((horizon, 2))
        self.controls = np.empty((horizon, 2, samples))
        self.velocities = np.empty_like(self.controls)
        self.positions = np.empty_like(self.controls)
        self.discs = [(np.array([[o["x"]], [o["y"]]]), o["radius"] ** 2) for o in obstacles]

    def stage_costs(self, position, velocity):
        squared = lambda vectors: np.einsum("...ik,...ik->...k", vectors, vectors)
        costs = squared(position - GOAL) + 0.1 * squared(velocity)
        inside = False
        for centre, radius_squared in self.discs:
            inside = inside | (squared(position - centre) < radius_squared)
        return costs + 100.0 * inside

    def step_by_step(self, state):
        position, velocity = self.positions[0], self.velocities[0]
        position[:], velocity[:] = state[:2, None], state[2:, None]
        costs = 0
        for control in self.controls:
            velocity += DT * control
            position += DT * velocity
            costs += self.stage_costs(position, velocity)
        return DT * costs

    def all_at_once(self, state):
        velocities = np.cumsum(self.controls, axis=0, out=self.velocities)
        velocities *= DT
        velocities += state[2:, None]
        positions = np.cumsum(velocities, axis=0, out=self.positions)
        positions *= DT
        positions += state[:2, None]
        return DT * self.stage_costs(positions, velocities).sum(axis=0)

    def plan(self, state, roll_out):
        controls = self.random.standard_normal(out=self.controls)
        controls *= SIGMA
        controls += self.nominal[:, :, None]
        np.clip(controls, -LIMIT, LIMIT, out=controls)
        costs = roll_out(self, state)
        weights = np.exp((costs.min() - costs) / TEMPERATURE)
        plan = controls.reshape(-1, weights.size) @ (weights / weights.sum())
        self.nominal[:-1] = plan.reshape(-1, 2)[1:]
        return plan[:2]


def milliseconds(case, roll_out):
    planner = Planner(case["samples"], case["horizon"], case["obstacles"])
    best = np.inf
    for _ in range(case["rounds"]):
        state = np.zeros(4)
        start = time.perf_counter()
        for _ in range(case["steps"]):
            state[2:] += DT * planner.plan(state, roll_out)
            state[:2] += DT * state[2:]
        best = min(best, (time.perf_counter() - start) / case["steps"])
    return 1000 * best


forms = (Planner.step_by_step, Planner.all_at_once)
print(json.dumps([min(milliseconds(case, form) for form in forms) for case in json.load(sys.stdin)]))

"""Times whole runs of bayesian-optimization on Branin, for each budget in a JSON list."""

import json
import math
import sys
import time
import warnings

from bayes_opt import BayesianOptimization, acquisition


def negated_branin(x, y):
    valley = y - 5.1 / (4 * math.pi**2) * x * x + 5 / math.pi * x - 6
    return -(valley**2 + 10 * (1 - 1 / (8 * math.pi)) * math.cos(x) + 10)


def milliseconds(evaluations):
    start = time.process_time()
    BayesianOptimization(
        negated_branin,
        {"x": (-5, 10), "y": (0, 15)},
        acquisition_function=acquisition.ExpectedImprovement(xi=0.01),
        random_state=1,
        verbose=0,
    ).maximize(init_points=5, n_iter=evaluations - 5)
    return 1000 * (time.process_time() - start)


warnings.simplefilter("ignore")
print(json.dumps([milliseconds(budget) for budget in json.load(sys.stdin)]))

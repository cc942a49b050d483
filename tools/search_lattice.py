"""Prints the generating vector of cpp/multivariate/lattice.cpp.

Each component in turn is the best of some random odd numbers, judged by the worst-case error for
periodic functions, over every power of two that the rule may stop at.
"""

import numpy as np

LEVELS = range(6, 19)
VARIABLES = 99
SIZE = 2 ** LEVELS[-1]


def main() -> None:
    random = np.random.default_rng(0)
    index = np.arange(SIZE)
    bernoulli = 2 * np.pi**2 * ((index / SIZE) ** 2 - index / SIZE + 1 / 6)
    product, vector = np.ones(SIZE), []

    def extended(z: int) -> np.ndarray:
        weight = 0.5 / (1 + len(vector) / 2) ** 2
        return product * (1 + weight * bernoulli[index * z & (SIZE - 1)])

    def badness(z: int) -> float:
        terms = extended(z)
        return sum((terms[:: SIZE >> level].mean() - 1) * 3.0**level for level in LEVELS)

    for j in range(VARIABLES):
        candidates = 2 * random.integers(SIZE // 2, size=300 if j < 8 else 20) + 1
        best = int(min(candidates, key=badness)) if j > 0 else 1
        product = extended(best)
        vector.append(best)
    print(", ".join(map(str, vector)))


if __name__ == "__main__":
    main()

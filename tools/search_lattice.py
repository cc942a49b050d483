"""Prints the generating vector of cpp/multivariate/lattice.cpp.

Each component in turn is the odd number whose worst-case error, for periodic functions, is nearest
to the best possible at every power of two that the rule may stop at. Odd numbers modulo a power of
two are, but for their sign, the powers of 5, so one FFT for each size tries them all.
"""

import numpy as np

FEWEST, MOST = 7, 18  # levels
VARIABLES = 99
SIZE = 2**MOST


def search(weights: list[float]) -> list[int]:
    index = np.arange(SIZE)
    bernoulli = 2 * np.pi**2 * ((index / SIZE) ** 2 - index / SIZE + 1 / 6)
    candidates = np.array([pow(5, k, SIZE) for k in range(SIZE // 4)])
    product, vector = 1 + weights[0] * bernoulli, [1]
    for weight in weights[1:]:
        sums = np.full(len(candidates), (product * bernoulli)[:: SIZE // 4].sum())
        badness = np.zeros(len(candidates))
        for level in range(3, MOST + 1):
            new = candidates[: 2 ** (level - 2)] * (SIZE >> level) % SIZE
            spectrum = np.fft.rfft(product[new]).conj() * np.fft.rfft(bernoulli[new])
            sums += np.tile(2 * np.fft.irfft(spectrum), SIZE >> level)
            errors = product[:: SIZE >> level].mean() - 1 + weight * sums / 2**level
            if level >= FEWEST:
                badness += (errors / errors.min()) ** 2
        vector.append(int(candidates[badness.argmin()]))
        product = product * (1 + weight * bernoulli[index * vector[-1] % SIZE])
    return vector


if __name__ == "__main__":
    print(", ".join(map(str, search([0.1 / (1 + j / 4) ** 2 for j in range(VARIABLES)]))))

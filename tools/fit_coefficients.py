"""Derives the polynomial and rational approximations in cpp/math/coefficients.hpp with mpmath."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import mpmath as mp

mp.mp.dps = 70
Function = Callable[[Any], Any]
TARGET = Path(__file__).parents[1] / "cpp/math/coefficients.hpp"


def chebyshev_nodes(low: Any, high: Any, count: int = 120) -> list[Any]:
    angles = (mp.pi * (i + 0.5) / count for i in range(count))
    return [(low + high) / 2 + (high - low) / 2 * mp.cos(angle) for angle in angles]


def horner(coefficients: list[Any], x: Any) -> Any:
    return sum(c * x**i for i, c in enumerate(coefficients))


def fit(f: Function, nodes: list[Any], top: int, bottom: int = 0) -> tuple[list[Any], list[Any]]:
    """P/Q with Q(0) = 1, by linearised least squares of the relative error, reweighted by Q."""
    values, q = [f(x) for x in nodes], [mp.mpf(1)]
    for _ in range(8 if bottom else 1):
        rows, right = [], []
        for x, y in zip(nodes, values, strict=True):
            weight = 1 / (y * horner(q, x))
            powers = [weight * x**i for i in range(max(top, bottom) + 1)]
            rows.append(powers[: top + 1] + [-y * power for power in powers[1 : bottom + 1]])
            right.append(weight * y)
        with mp.workdps(250):
            solution = list(mp.lu_solve(mp.matrix(rows), mp.matrix(right)))
        p, q = solution[: top + 1], [mp.mpf(1), *solution[top + 1 :]]
    errors = (horner(p, x) / horner(q, x) / y - 1 for x, y in zip(nodes, values, strict=True))
    print(f.__name__, "relative error", mp.nstr(max(map(abs, errors)), 2))
    return p, q


def exp_remainder(r: Any) -> Any:
    return (mp.expm1(r) - r) / r**2


def atanh_remainder(z: Any) -> Any:
    return (2 * mp.atanh(mp.sqrt(z)) / mp.sqrt(z) - 2) / z


def sin_remainder(z: Any) -> Any:
    return (mp.sinc(mp.sqrt(z)) - 1) / z


def cos_remainder(z: Any) -> Any:
    return (mp.cos(mp.sqrt(z)) - 1 + z / 2) / z**2


def atan_remainder(z: Any) -> Any:
    return (mp.atan(mp.sqrt(z)) / mp.sqrt(z) - 1) / z


def scaled_normal_tail(z: Any) -> Any:
    return mp.ncdf(-z) * mp.exp(z**2 / 2)


def probit_centre(r: Any) -> Any:
    q = mp.sqrt(mp.mpf(0.2304) - r)
    return mp.sqrt(2) * mp.erfinv(2 * q) / q


def probit_tail(u: Any) -> Any:
    t = u + 1.875
    return mp.findroot(lambda z: mp.log(mp.ncdf(-z)) + t**2, t * mp.sqrt(2))


def log_gamma_slope(a: Any) -> Any:
    return mp.loggamma(1 + a) / a


def pert_percentiles(mode: Any) -> list[Any]:
    """The 5%, 50% and 95% points of the Pert on [0, 1]."""

    def point(p: Any) -> Any:
        a, b = 1 + 4 * mode, 5 - 4 * mode
        x = min(max(mode, mp.mpf(0.005)), mp.mpf(0.995))  # from the mode, Newton cannot overshoot
        for _ in range(14):
            x -= (mp.betainc(a, b, 0, x) - p * mp.beta(a, b)) / (x ** (a - 1) * (1 - x) ** (b - 1))
        return x

    return [point(mp.mpf(percent) / 100) for percent in (5, 50, 95)]


def pert_tables() -> list[tuple[str, str, list[Any]]]:
    """The Pert whose 5%, 50% and 95% points are -1, t and 1."""

    def standardised(mode: Any) -> tuple[Any, Any]:
        low, middle, high = pert_percentiles(mode)
        return (2 * middle - low - high) / (high - low), (low + high) / (high - low)

    rows = {t: (m, end) for m in chebyshev_nodes(mp.mpf(0), 1, 60) for t, end in [standardised(m)]}

    def pert_lean(t: Any) -> Any:
        return (4 * rows[t][0] - 2) / t

    def pert_reach(t: Any) -> Any:
        return rows[t][1]

    lean, reach = (fit(f, list(rows), 12, 12) for f in (pert_lean, pert_reach))
    return [
        ("pert_limit", "The Pert with 5%, 50% and 95% points -1, t and 1: the range of t",
         [standardised(mp.mpf(end))[0] for end in (0, 1)]),
        ("pert_lean_top", "Its (alpha - 3) / t in t^2", lean[0][::2]),
        ("pert_lean_bottom", "", lean[1][::2]),
        ("pert_reach_top", "Its -min in t", reach[0]),
        ("pert_reach_bottom", "", reach[1]),
    ]  # fmt: skip


def temme_series(count: int) -> list[Any]:
    """Taylor coefficients of eta / u, where eta^2 / 2 = u - log(1 + u)."""
    u = [mp.mpf(0), mp.mpf(1)]  # from u u' = eta (1 + u)
    for n in range(2, count + 1):
        cross = sum((n + 1 - i) * u[i] * u[n + 1 - i] for i in range(2, n))
        u.append((u[n - 1] - cross) / (n + 1))
    f = [mp.mpf(1)]
    for n in range(1, count):
        f.append(-sum(u[i + 1] * f[n - i] for i in range(1, n + 1)))
    return f


def ziggurat_base(height: Function, inverse: Function, beyond: Function) -> list[Any]:
    """The edge r and the area of the lowest of 1,024 equal layers that just reach height 1."""
    low, high = mp.mpf(3), mp.mpf(10)
    for _ in range(70):
        r = (low + high) / 2
        area, y, layers = r * height(r) + beyond(r), height(r), 1
        while y < 1 and layers < 1024:
            y, layers = y + area / inverse(y), layers + 1
        low, high = (r, high) if y >= 1 else (low, r)
    return [r, area]


def ziggurat_tables() -> list[tuple[str, str, list[Any]]]:
    exponential = ziggurat_base(lambda x: mp.exp(-x), lambda y: -mp.log(y), lambda x: mp.exp(-x))
    normal = ziggurat_base(
        lambda x: mp.exp(-x * x / 2),
        lambda y: mp.sqrt(-2 * mp.log(y)),
        lambda x: mp.ncdf(-x) * mp.sqrt(2 * mp.pi),
    )
    return [
        ("exponential_base", "The edge and area of the lowest of 1,024 equal layers under exp(-x)",
         exponential),
        ("normal_base", "The same under exp(-x^2 / 2)", normal),
    ]  # fmt: skip


def tables() -> list[tuple[str, str, list[Any]]]:
    def polynomial(f: Function, low: Any, high: Any, degree: int) -> list[Any]:
        return fit(f, chebyshev_nodes(low, high), degree)[0]

    half_line = [4 * t / (1 - t) for t in chebyshev_nodes(mp.mpf(0), mp.mpf(1))]
    mills = fit(scaled_normal_tail, half_line, 10, 11)
    mills[0][0] = mp.mpf(0.5)
    centre = fit(probit_centre, [r**2 for r in chebyshev_nodes(0, mp.mpf(0.48))], 10, 10)
    logs = chebyshev_nodes(mp.log(1.97), mp.log(27.4))
    tail = fit(probit_tail, [mp.exp(t) - 1.875 for t in logs], 11, 10)
    quarter = (mp.pi / 4) ** 2 * 1.001
    stirling = [mp.bernoulli(2 * k) / (2 * k * (2 * k - 1)) for k in range(1, 9)]
    return [
        ("exp", "(exp(r) - 1 - r) / r^2 for |r| <= log(2) / 2",
         polynomial(exp_remainder, -mp.mpf(0.3466), mp.mpf(0.3466), 10)),
        ("atanh", "(2 atanh(s) / s - 2) / s^2 in s^2, for |s| <= 3 - 2 sqrt(2)",
         polynomial(atanh_remainder, 0, mp.mpf(0.02944), 7)),
        ("sin", "(sin(r) / r - 1) / r^2 in r^2, for |r| <= pi / 4",
         polynomial(sin_remainder, 0, quarter, 6)),
        ("cos", "(cos(r) - 1 + r^2 / 2) / r^4 in r^2, for |r| <= pi / 4",
         polynomial(cos_remainder, 0, quarter, 5)),
        ("atan", "(atan(t) / t - 1) / t^2 in t^2, for |t| <= tan(pi / 8)",
         polynomial(atan_remainder, 0, mp.mpf(0.1716), 11)),
        ("mills_top", "Phi(-z) exp(z^2 / 2) for z >= 0", mills[0]),
        ("mills_bottom", "", mills[1]),
        ("probit_centre_top", "probit(1/2 + q) / q in 0.2304 - q^2, for |q| <= 0.48", centre[0]),
        ("probit_centre_bottom", "", centre[1]),
        ("probit_tail_top", "-probit(p) in sqrt(-log p) - 1.875, for p <= 0.02", tail[0]),
        ("probit_tail_bottom", "", tail[1]),
        ("stirling", "Stirling's series in 1 / x^2: B(2k) / (2k (2k - 1))", stirling),
        ("log_gamma", "log Gamma(1 + a) / a for 0 <= a <= 1/4",
         polynomial(log_gamma_slope, 0, mp.mpf(0.25), 12)),
        ("temme", "eta / u in eta, where eta^2 / 2 = u - log(1 + u)", temme_series(28)),
        *ziggurat_tables(),
        *pert_tables(),
    ]  # fmt: skip


def main() -> None:
    lines = [
        "// Written by tools/fit_coefficients.py. Coefficients run from the constant term up.",
        "#pragma once\n\nnamespace mixwell::coefficients {",
    ]
    for name, meaning, values in tables():
        lines += [f"\n// {meaning}"] if meaning else []
        numbers = ", ".join(repr(float(value)) for value in values)
        lines.append(f"inline constexpr double {name}[] = {{{numbers}}};")
    TARGET.write_text("\n".join([*lines, "\n}  // namespace mixwell::coefficients\n"]))


if __name__ == "__main__":
    main()

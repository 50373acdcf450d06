# ruff: noqa: E501
# fmt: off
"""x"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

_BLOCK = 8192  # a block's temporaries stay in the processor's cache
_NUMBER = (float, int)


def blockwise(kernel: Callable[..., Any], *arguments: Any) -> Any:
    """Broadcast the arguments, and hand them to the kernel as floats, one block at a time."""
    arrays = [_numeric(argument) for argument in arguments]
    layout = np.broadcast(*arrays)
    with np.errstate(all="ignore"):
        if layout.size <= _BLOCK:
            result = np.empty(layout.shape)
            if layout.size:
                result[...] = kernel(*[array.astype(float, copy=False) for array in arrays])
            return result[()]
        # Single numbers stay single, so that what depends on them alone costs nothing.
        block: list[Any] = [
            array.astype(float).flat[0] if array.size == 1 else None for array in arrays
        ]
        varying = [index for index, value in enumerate(block) if value is None]
        result = np.empty(layout.shape)
        with np.nditer(
            [result, *(arrays[index] for index in varying)],
            ["external_loop", "buffered"],
            [["writeonly"]] + [["readonly"]] * len(varying),
            [np.dtype(float)] * (1 + len(varying)),
            casting="same_kind",
            buffersize=_BLOCK,
        ) as blocks:
            for out, *parts in blocks:
                for index, part in zip(varying, parts, strict=True):
                    block[index] = part
                out[...] = kernel(*block)
        return result


def _numeric(argument: Any) -> Any:
    array = np.asarray(argument)
    if array.dtype.kind in "fiub":
        return array
    try:
        if array.dtype.kind == "O":  # such as integers past 64 bits
            return np.vectorize(float, otypes="d")(array)
    except (TypeError, OverflowError):
        pass
    raise ValueError(f"expected real numbers that a float can hold, not {argument!r:.60}")


def require(holds: Any, condition: str, /, **values: Any) -> None:
    """Raise an error that shows the first values at which the condition fails."""
    if not holds.all():
        first = np.unravel_index(np.argmin(holds), holds.shape)
        found = (f"{name} = {np.broadcast_to(x, holds.shape)[first]}" for name, x in values.items())
        raise ValueError(f"expected {condition}, but {', '.join(found)}")


def _within(x: Any, low: float, high: float, name: str, condition: str) -> None:
    least, most = (
        (x.min() if low > -math.inf else low, x.max() if high < math.inf else high)
        if x.ndim
        else (x, x)
    )
    if not (low <= least and most <= high):
        require((low <= x) & (x <= high), condition, **{name: x})


def expected_max(n: Any) -> Any:
    """Miller and Goldberg, equation 1: the mean of the largest of n standard normal values.

    expected_max(n) = Integral(x*(n*binomial(n - 1, n - 1)*Phi(x)^(n - 1)*(1 - Phi(x))^(n -
        n)*phi(x)), (x, -oo, oo))
    Domain: n integer in [1, 1e15]
    Computed as: a fitted polynomial of degree 35 in log(log(n) + 2)
    Measured error: at most 5.5e-16 (relative) at 15 points
    """
    if isinstance(n, _NUMBER):
        try:
            n = float(n)
            if n >= 1.0 and n <= 1e+15 and float(math.floor(n)) == n:
                t1 = math.log(n)
                t2 = math.log(t1 + 2.0) * 0.6875 - 1.4765625
                t3 = (-3.2083166103070488e-06 * t2 - 4.384026894301423e-06) * t2
                t4 = (t3 + 3.623067176399388e-05) * t2 + 4.0530028014738803e-05
                t5 = (t4 * t2 - 0.00019464626156811312) * t2 - 0.0001695098412468778
                t6 = (t5 * t2 + 0.0006639964585000226) * t2 + 0.00041576273951656633
                t7 = (t6 * t2 - 0.001619656607771495) * t2 - 0.0006284403818064604
                t8 = (t7 * t2 + 0.003013729185556516) * t2 + 0.00048249213106790447
                t9 = (t8 * t2 - 0.004444668691920241) * t2 + 0.00023781754677301597
                t10 = (t9 * t2 + 0.005297446624724688) * t2 - 0.0013039107230216518
                t11 = (t10 * t2 - 0.00509555942930793) * t2 + 0.002025349276327001
                t12 = (t11 * t2 + 0.003823706817264111) * t2 - 0.0015910062924183272
                t13 = (t12 * t2 - 0.0020541405399876027) * t2 - 0.0005043252248911227
                t14 = (t13 * t2 + 0.0008973103879771107) * t2 + 0.0041428768191880145
                t15 = (t14 * t2 - 0.0018932838496484856) * t2 - 0.008242016951226578
                t16 = (t15 * t2 + 0.006870441472279769) * t2 + 0.009838382531610236
                t17 = (t16 * t2 - 0.01720278589865983) * t2 - 0.001455524260175853
                t18 = (t17 * t2 + 0.028929624356684343) * t2 - 0.03412250836343512
                t19 = (t18 * t2 - 0.0048765726880808085) * t2 + 0.11964442898884728
                t20 = (t19 * t2 - 0.34799290527031373) * t2 + 0.47853634000947276
                return t1 * t20
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(expected_max_block, n)


def expected_max_block(n: Any) -> Any:
    _within(n, 1.0, 1e+15, "n", "n integer in [1, 1e15]")
    require(np.floor(n) == n, "n integer in [1, 1e15]", n=n)
    t1 = np.log(n)
    t2 = np.log(t1 + 2.0) * 0.6875 - 1.4765625
    t3 = (-3.2083166103070488e-06 * t2 - 4.384026894301423e-06) * t2
    t4 = (t3 + 3.623067176399388e-05) * t2 + 4.0530028014738803e-05
    t5 = (t4 * t2 - 0.00019464626156811312) * t2 - 0.0001695098412468778
    t6 = (t5 * t2 + 0.0006639964585000226) * t2 + 0.00041576273951656633
    t7 = (t6 * t2 - 0.001619656607771495) * t2 - 0.0006284403818064604
    t8 = (t7 * t2 + 0.003013729185556516) * t2 + 0.00048249213106790447
    t9 = (t8 * t2 - 0.004444668691920241) * t2 + 0.00023781754677301597
    t10 = (t9 * t2 + 0.005297446624724688) * t2 - 0.0013039107230216518
    t11 = (t10 * t2 - 0.00509555942930793) * t2 + 0.002025349276327001
    t12 = (t11 * t2 + 0.003823706817264111) * t2 - 0.0015910062924183272
    t13 = (t12 * t2 - 0.0020541405399876027) * t2 - 0.0005043252248911227
    t14 = (t13 * t2 + 0.0008973103879771107) * t2 + 0.0041428768191880145
    t15 = (t14 * t2 - 0.0018932838496484856) * t2 - 0.008242016951226578
    t16 = (t15 * t2 + 0.006870441472279769) * t2 + 0.009838382531610236
    t17 = (t16 * t2 - 0.01720278589865983) * t2 - 0.001455524260175853
    t18 = (t17 * t2 + 0.028929624356684343) * t2 - 0.03412250836343512
    t19 = (t18 * t2 - 0.0048765726880808085) * t2 + 0.11964442898884728
    t20 = (t19 * t2 - 0.34799290527031373) * t2 + 0.47853634000947276
    return t1 * t20


def max_variance(n: Any) -> Any:
    """The variance of the largest of n standard normal values.

    max_variance(n) = Integral((x - mean)^2*(n*binomial(n - 1, n - 1)*Phi(x)^(n - 1)*(1 -
        Phi(x))^(n - n)*phi(x)), (x, -oo, oo))
    Domain: n integer in [1, 1e15]
    Computed as: a fitted polynomial of degree 35 in log(log(n) + 2)
    Measured error: at most 5.6e-15 (relative) at 15 points
    """
    if isinstance(n, _NUMBER):
        try:
            n = float(n)
            if n >= 1.0 and n <= 1e+15 and float(math.floor(n)) == n:
                t1 = math.log(n) + 2.0
                t2 = math.log(t1) * 0.6875 - 1.4765625
                t3 = (-9.539540616384208e-05 * t2 + 5.6745378800166676e-05) * t2
                t4 = (t3 + 0.0008817197031715968) * t2 - 0.00036347184905630864
                t5 = (t4 * t2 - 0.0038412665489855964) * t2 + 0.00046138348505601326
                t6 = (t5 * t2 + 0.010805915392148747) * t2 + 0.0034538478244247033
                t7 = (t6 * t2 - 0.023308919318434648) * t2 - 0.020359590632580003
                t8 = (t7 * t2 + 0.044135966015737785) * t2 + 0.0590876522712641
                t9 = (t8 * t2 - 0.07908893632222003) * t2 - 0.11626833658725148
                t10 = ((t9 * t2 + 0.1325494647895387) * t2 + 0.1697280916436355) * t2
                t11 = ((t10 - 0.1966676481568994) * t2 - 0.1884109473235527) * t2
                t12 = ((t11 + 0.24461321575536263) * t2 + 0.15516086289434325) * t2
                t13 = ((t12 - 0.23836735235551942) * t2 - 0.08816054569022226) * t2
                t14 = ((t13 + 0.15270818744135806) * t2 + 0.04656156043346836) * t2
                t15 = ((t14 - 0.010677888014466392) * t2 - 0.10397545958543747) * t2
                t16 = ((t15 - 0.08372966987316484) * t2 + 0.26660922071246396) * t2
                t17 = ((t16 - 0.029618234216763926) * t2 - 0.344611633590777) * t2
                t18 = ((t17 + 0.35538524398721827) * t2 - 0.010670303332618977) * t2
                t19 = ((t18 - 0.3406160099290053) * t2 + 0.5043538260597903) * t2
                return 1.0 / t1 * ((t19 - 0.4898513399300302) * t2 + 1.1125508997578757)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(max_variance_block, n)


def max_variance_block(n: Any) -> Any:
    _within(n, 1.0, 1e+15, "n", "n integer in [1, 1e15]")
    require(np.floor(n) == n, "n integer in [1, 1e15]", n=n)
    t1 = np.log(n) + 2.0
    t2 = np.log(t1) * 0.6875 - 1.4765625
    t3 = (-9.539540616384208e-05 * t2 + 5.6745378800166676e-05) * t2
    t4 = (t3 + 0.0008817197031715968) * t2 - 0.00036347184905630864
    t5 = (t4 * t2 - 0.0038412665489855964) * t2 + 0.00046138348505601326
    t6 = (t5 * t2 + 0.010805915392148747) * t2 + 0.0034538478244247033
    t7 = (t6 * t2 - 0.023308919318434648) * t2 - 0.020359590632580003
    t8 = (t7 * t2 + 0.044135966015737785) * t2 + 0.0590876522712641
    t9 = (t8 * t2 - 0.07908893632222003) * t2 - 0.11626833658725148
    t10 = ((t9 * t2 + 0.1325494647895387) * t2 + 0.1697280916436355) * t2
    t11 = ((t10 - 0.1966676481568994) * t2 - 0.1884109473235527) * t2
    t12 = ((t11 + 0.24461321575536263) * t2 + 0.15516086289434325) * t2
    t13 = ((t12 - 0.23836735235551942) * t2 - 0.08816054569022226) * t2
    t14 = ((t13 + 0.15270818744135806) * t2 + 0.04656156043346836) * t2
    t15 = ((t14 - 0.010677888014466392) * t2 - 0.10397545958543747) * t2
    t16 = ((t15 - 0.08372966987316484) * t2 + 0.26660922071246396) * t2
    t17 = ((t16 - 0.029618234216763926) * t2 - 0.344611633590777) * t2
    t18 = ((t17 + 0.35538524398721827) * t2 - 0.010670303332618977) * t2
    t19 = ((t18 - 0.3406160099290053) * t2 + 0.5043538260597903) * t2
    return 1.0 / t1 * ((t19 - 0.4898513399300302) * t2 + 1.1125508997578757)


def noiseless_winner_mean(mean: Any, sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 2: the mean fitness of tournament winners.

    noiseless_winner_mean(mean, sd, intensity) = mean + sd*intensity
    Domain: mean in [-1e100, 1e100], sd in [0, 1e100], intensity in [1e-06, 100]
    Measured error: at most 9.0e-14 (relative) at 1,499 points
    """
    if isinstance(mean, _NUMBER) and isinstance(sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            mean, sd, intensity = float(mean), float(sd), float(intensity)
            if mean >= -1e+100 and mean <= 1e+100 and sd >= 0.0 and sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                return mean + sd * intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(noiseless_winner_mean_block, mean, sd, intensity)


def noiseless_winner_mean_block(mean: Any, sd: Any, intensity: Any) -> Any:
    _within(mean, -1e+100, 1e+100, "mean", "mean in [-1e100, 1e100]")
    _within(sd, 0.0, 1e+100, "sd", "sd in [0, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    return mean + sd * intensity


def gain(sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 3: the gain in mean fitness from one selection.

    gain(sd, intensity) = sd*intensity
    Domain: sd in [0, 1e100], intensity in [1e-06, 100]
    Measured error: at most 0.0e+00 (relative) at 1,466 points
    """
    if isinstance(sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            sd, intensity = float(sd), float(intensity)
            if sd >= 0.0 and sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                return sd * intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(gain_block, sd, intensity)


def gain_block(sd: Any, intensity: Any) -> Any:
    _within(sd, 0.0, 1e+100, "sd", "sd in [0, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    return sd * intensity


def winner_mean(mean: Any, sd: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 5: the mean true fitness of the winners of noisy tournaments.

    winner_mean(mean, sd, noise_sd, intensity) = mean + intensity*sd^2/sqrt(sd^2 + noise_sd^2)
    Domain: mean in [-1e100, 1e100], sd in [0, 1e100], noise_sd in [0, 1e100], intensity in
        [1e-06, 100]
    Computed as: mean + intensity*sd*Piecewise((0, sd = 0), (sd/hypot(sd, noise_sd), sd <
        1e-100), (sd/sqrt(sd^2 + noise_sd^2), True))
    Measured error: at most 2.2e-14 (relative) at 2,998 points
    """
    if isinstance(mean, _NUMBER) and isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            mean, sd, noise_sd, intensity = float(mean), float(sd), float(noise_sd), float(intensity)
            if mean >= -1e+100 and mean <= 1e+100 and sd >= 0.0 and sd <= 1e+100 and noise_sd >= 0.0 and noise_sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                if sd == 0.0:
                    t1 = 0.0
                else:
                    if sd < 1e-100:
                        t2 = sd / math.hypot(sd, noise_sd)
                    else:
                        t2 = sd / math.sqrt(sd * sd + noise_sd * noise_sd)
                    t1 = t2
                return mean + intensity * sd * t1
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(winner_mean_block, mean, sd, noise_sd, intensity)


def winner_mean_block(mean: Any, sd: Any, noise_sd: Any, intensity: Any) -> Any:
    _within(mean, -1e+100, 1e+100, "mean", "mean in [-1e100, 1e100]")
    _within(sd, 0.0, 1e+100, "sd", "sd in [0, 1e100]")
    _within(noise_sd, 0.0, 1e+100, "noise_sd", "noise_sd in [0, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = sd / np.sqrt(sd * sd + noise_sd * noise_sd)
    t2 = sd < 1e-100
    if np.count_nonzero(t2):
        t1 = np.where(t2, sd / np.hypot(sd, noise_sd), t1)
    t3 = t1
    t4 = sd == 0.0
    if np.count_nonzero(t4):
        t3 = np.where(t4, 0.0, t3)
    return mean + intensity * sd * t3


def proportion_rate(p: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 6: how fast the proportion of right bits grows.

    proportion_rate(p, length, noise_sd, intensity) = intensity*p*(1 - p)/sqrt(length*p*(1 - p)
        + noise_sd^2)
    Domain: p in [0, 1], length in [1, 1e15], noise_sd in [0, 1e100], intensity in [1e-06, 100]
    Computed as: Piecewise((0, p*(1 - p) = 0), (p*(1 - p)/sqrt(noise_sd^2 + length*(p*(1 -
        p)))*intensity, True))
    Measured error: at most 3.0e-16 (relative) at 1,500 points
    """
    if isinstance(p, _NUMBER) and isinstance(length, _NUMBER) and isinstance(noise_sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            p, length, noise_sd, intensity = float(p), float(length), float(noise_sd), float(intensity)
            if p >= 0.0 and p <= 1.0 and length >= 1.0 and length <= 1e+15 and noise_sd >= 0.0 and noise_sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = p * (1.0 - p)
                if t1 == 0.0:
                    t2 = 0.0
                else:
                    t3 = t1 / math.sqrt(noise_sd * noise_sd + length * t1) * intensity
                    t2 = t3
                return t2
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(proportion_rate_block, p, length, noise_sd, intensity)


def proportion_rate_block(p: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    _within(p, 0.0, 1.0, "p", "p in [0, 1]")
    _within(length, 1.0, 1e+15, "length", "length in [1, 1e15]")
    _within(noise_sd, 0.0, 1e+100, "noise_sd", "noise_sd in [0, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = p * (1.0 - p)
    t2 = t1 / np.sqrt(noise_sd * noise_sd + length * t1) * intensity
    t3 = t2
    t4 = t1 == 0.0
    if np.count_nonzero(t4):
        t3 = np.where(t4, 0.0, t3)
    return t3


def convergence_time(length: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 9: generations to converge without noise.

    convergence_time(length, intensity) = pi*sqrt(length)/(2*intensity)
    Domain: length in [1, 1e15], intensity in [1e-06, 100]
    Measured error: at most 3.3e-16 (relative) at 1,452 points
    """
    if isinstance(length, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            length, intensity = float(length), float(intensity)
            if length >= 1.0 and length <= 1e+15 and intensity >= 1e-06 and intensity <= 100.0:
                return 3.141592653589793 * math.sqrt(length) / (2.0 * intensity)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(convergence_time_block, length, intensity)


def convergence_time_block(length: Any, intensity: Any) -> Any:
    _within(length, 1.0, 1e+15, "length", "length in [1, 1e15]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    return 3.141592653589793 * np.sqrt(length) / (2.0 * intensity)


def noiseless_proportion(t: Any, length: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 7: the proportion after t generations without noise.

    noiseless_proportion(t, length, intensity) = (1 + sin(intensity*Min(t,
        pi*sqrt(length)/(2*intensity))/sqrt(length)))/2
    Domain: t >= 0, length in [1, 1e15], intensity in [1e-06, 100]
    Measured error: at most 2.1e-16 (relative) at 1,500 points
    """
    if isinstance(t, _NUMBER) and isinstance(length, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            t, length, intensity = float(t), float(length), float(intensity)
            if t >= 0.0 and length >= 1.0 and length <= 1e+15 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = math.sqrt(length)
                t2 = intensity * min(t, 3.141592653589793 * t1 / (2.0 * intensity))
                return 0.5 * (1.0 + math.sin(t2 / t1))
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(noiseless_proportion_block, t, length, intensity)


def noiseless_proportion_block(t: Any, length: Any, intensity: Any) -> Any:
    _within(t, 0.0, math.inf, "t", "t >= 0")
    _within(length, 1.0, 1e+15, "length", "length in [1, 1e15]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = np.minimum(t, 3.141592653589793 * t1 / (2.0 * intensity))
    return 0.5 * (1.0 + np.sin(intensity * t2 / t1))


def noiseless_time(p: Any, length: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 8 without noise.

    noiseless_time(p, length, intensity) = sqrt(length)*asin(2*p - 1)/intensity
    Domain: p in [0, 1], length in [1, 1e15], intensity in [1e-06, 100]
    Computed as: sqrt(length)*atan((2*p - 1)/sqrt((2 - 2*p)*(2*p)))/intensity
    Measured error: at most 4.0e-16 (relative) at 1,499 points
    """
    if isinstance(p, _NUMBER) and isinstance(length, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            p, length, intensity = float(p), float(length), float(intensity)
            if p >= 0.0 and p <= 1.0 and length >= 1.0 and length <= 1e+15 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = 2.0 * p
                t2 = math.sqrt(length) * math.atan((t1 - 1.0) / math.sqrt((2.0 - t1) * t1))
                return t2 / intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(noiseless_time_block, p, length, intensity)


def noiseless_time_block(p: Any, length: Any, intensity: Any) -> Any:
    _within(p, 0.0, 1.0, "p", "p in [0, 1]")
    _within(length, 1.0, 1e+15, "length", "length in [1, 1e15]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = 2.0 * p
    t2 = np.sqrt(length) * np.arctan((t1 - 1.0) / np.sqrt((2.0 - t1) * t1))
    return t2 / intensity


def time_to_proportion(p: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 8: generations for the proportion to go from 1/2 to p.

    time_to_proportion(p, length, noise_sd, intensity) = (sqrt(length)*atan(sqrt(length)*(2*p -
        1)/(2*sqrt(noise_sd^2 + length*p*(1 - p)))) + noise_sd*log(p/(p - 1)*(-length -
        2*noise_sd^2 + length*p - 2*noise_sd*sqrt(noise_sd^2 + length*p*(1 - p)))/(2*noise_sd^2
        + length*p + 2*noise_sd*sqrt(noise_sd^2 + length*p*(1 - p)))))/intensity
    Domain: p in [0, 1], length in [1, 1e15], noise_sd in [0, 1e100], intensity in [1e-06, 100]
    Computed as: (sqrt(length)*atan(sqrt(length)*(p - 1/2)/sqrt(noise_sd^2 + length*(p*(1 -
        p)))) + Piecewise((0, noise_sd = 0), (sign(p - 1/2)*noise_sd*log1p(2*noise_sd*Abs(p -
        1/2)/(length/2 + 2*noise_sd^2)/(p*(1 - p))*(sqrt(noise_sd^2 + length*(p*(1 - p))) +
        2*noise_sd*Abs(p - 1/2))), True)))/intensity
    Measured error: at most 4.1e-16 (relative) at 1,271 points
    """
    if isinstance(p, _NUMBER) and isinstance(length, _NUMBER) and isinstance(noise_sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            p, length, noise_sd, intensity = float(p), float(length), float(noise_sd), float(intensity)
            if p >= 0.0 and p <= 1.0 and length >= 1.0 and length <= 1e+15 and noise_sd >= 0.0 and noise_sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = math.sqrt(length)
                t2 = p - 0.5
                t3 = noise_sd * noise_sd
                t4 = p * (1.0 - p)
                t5 = math.sqrt(t3 + length * t4)
                if noise_sd == 0.0:
                    t6 = 0.0
                else:
                    t7 = 2.0 * noise_sd * abs(t2)
                    t8 = math.log1p(t7 / (0.5 * length + 2.0 * t3) / t4 * (t5 + t7))
                    t6 = math.copysign(t2 != 0, t2) * noise_sd * t8
                return (t1 * math.atan(t1 * t2 / t5) + t6) / intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(time_to_proportion_block, p, length, noise_sd, intensity)


def time_to_proportion_block(p: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    _within(p, 0.0, 1.0, "p", "p in [0, 1]")
    _within(length, 1.0, 1e+15, "length", "length in [1, 1e15]")
    _within(noise_sd, 0.0, 1e+100, "noise_sd", "noise_sd in [0, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = p - 0.5
    t3 = noise_sd * noise_sd
    t4 = p * (1.0 - p)
    t5 = np.sqrt(t3 + length * t4)
    t6 = 2.0 * noise_sd * np.abs(t2)
    t7 = np.log1p(t6 / (0.5 * length + 2.0 * t3) / t4 * (t5 + t6))
    t8 = np.sign(t2) * noise_sd * t7
    t9 = noise_sd == 0.0
    if np.count_nonzero(t9):
        t8 = np.where(t9, 0.0, t8)
    return (t1 * np.arctan(t1 * t2 / t5) + t8) / intensity


def time_between(p: Any, initial_proportion: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 8 from any start: generations from initial_proportion to p.

    time_between(p, initial_proportion, length, noise_sd, intensity) =
        (sqrt(length)*atan(sqrt(length)*(2*p - 1)/(2*sqrt(noise_sd^2 + length*p*(1 - p)))) +
        noise_sd*log(p/(p - 1)*(-length - 2*noise_sd^2 + length*p - 2*noise_sd*sqrt(noise_sd^2 +
        length*p*(1 - p)))/(2*noise_sd^2 + length*p + 2*noise_sd*sqrt(noise_sd^2 + length*p*(1 -
        p)))))/intensity - (sqrt(length)*atan(sqrt(length)*(2*initial_proportion -
        1)/(2*sqrt(noise_sd^2 + length*initial_proportion*(1 - initial_proportion)))) +
        noise_sd*log(initial_proportion/(initial_proportion - 1)*(-length - 2*noise_sd^2 +
        length*initial_proportion - 2*noise_sd*sqrt(noise_sd^2 + length*initial_proportion*(1 -
        initial_proportion)))/(2*noise_sd^2 + length*initial_proportion +
        2*noise_sd*sqrt(noise_sd^2 + length*initial_proportion*(1 -
        initial_proportion)))))/intensity
    Domain: p in [0, 1], initial_proportion in [1e-100, 1), length in [1, 1e15], noise_sd in [0,
        1e100], intensity in [1e-06, 100]
    Computed as: (sqrt(length)*(2*atan(sqrt(length)*(p - initial_proportion)/(sqrt(noise_sd^2 +
        length*(p*(1 - p))) + sqrt(noise_sd^2 + length*(initial_proportion*(1 -
        initial_proportion)))))) + noise_sd*Piecewise((0, noise_sd = 0),
        (-log1p(2*noise_sd*(sqrt(noise_sd^2 + length*(p*(1 - p))) + sqrt(noise_sd^2 +
        length*(initial_proportion*(1 - initial_proportion))) + length*(p + initial_proportion -
        1)^2/(sqrt(noise_sd^2 + length*(p*(1 - p))) + sqrt(noise_sd^2 +
        length*(initial_proportion*(1 -
        initial_proportion)))))/((length*initial_proportion/(sqrt(noise_sd^2 +
        length*(initial_proportion*(1 - initial_proportion))) + noise_sd) +
        2*noise_sd)*(length*(1 - p)/(sqrt(noise_sd^2 + length*(p*(1 - p))) + noise_sd) +
        2*noise_sd))*(initial_proportion - p)/(1 - initial_proportion)/p), p <
        initial_proportion), (log1p(2*noise_sd*(sqrt(noise_sd^2 + length*(p*(1 - p))) +
        sqrt(noise_sd^2 + length*(initial_proportion*(1 - initial_proportion))) + length*(p +
        initial_proportion - 1)^2/(sqrt(noise_sd^2 + length*(p*(1 - p))) + sqrt(noise_sd^2 +
        length*(initial_proportion*(1 - initial_proportion)))))/((length*p/(sqrt(noise_sd^2 +
        length*(p*(1 - p))) + noise_sd) + 2*noise_sd)*(length*(1 -
        initial_proportion)/(sqrt(noise_sd^2 + length*(initial_proportion*(1 -
        initial_proportion))) + noise_sd) + 2*noise_sd))*(p - initial_proportion)/(1 -
        p)/initial_proportion), True)))/intensity
    Measured error: at most 4.5e-16 (relative) at 1,297 points
    """
    if isinstance(p, _NUMBER) and isinstance(initial_proportion, _NUMBER) and isinstance(length, _NUMBER) and isinstance(noise_sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            p, initial_proportion, length, noise_sd, intensity = float(p), float(initial_proportion), float(length), float(noise_sd), float(intensity)
            if p >= 0.0 and p <= 1.0 and initial_proportion >= 1e-100 and initial_proportion < 1.0 and length >= 1.0 and length <= 1e+15 and noise_sd >= 0.0 and noise_sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = math.sqrt(length)
                t2 = p - initial_proportion
                t3 = noise_sd * noise_sd
                t4 = 1.0 - p
                t5 = math.sqrt(t3 + length * (p * t4))
                t6 = 1.0 - initial_proportion
                t7 = math.sqrt(t3 + length * (initial_proportion * t6))
                t8 = t5 + t7
                if noise_sd == 0.0:
                    t9 = 0.0
                else:
                    t10 = 2.0 * noise_sd
                    t11 = p + initial_proportion - 1.0
                    t12 = t10 * (t8 + length * (t11 * t11) / t8)
                    t13 = t7 + noise_sd
                    t14 = t5 + noise_sd
                    if p < initial_proportion:
                        t16 = (length * initial_proportion / t13 + t10) * (length * t4 / t14 + t10)
                        t17 = math.log1p(t12 / t16 * (initial_proportion - p) / t6 / p)
                        t15 = -t17
                    else:
                        t18 = t12 / ((length * p / t14 + t10) * (length * t6 / t13 + t10))
                        t15 = math.log1p(t18 * t2 / t4 / initial_proportion)
                    t9 = t15
                return (t1 * (2.0 * math.atan(t1 * t2 / t8)) + noise_sd * t9) / intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(time_between_block, p, initial_proportion, length, noise_sd, intensity)


def time_between_block(p: Any, initial_proportion: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    _within(p, 0.0, 1.0, "p", "p in [0, 1]")
    _within(initial_proportion, 1e-100, 0.9999999999999999, "initial_proportion", "initial_proportion in [1e-100, 1)")
    _within(length, 1.0, 1e+15, "length", "length in [1, 1e15]")
    _within(noise_sd, 0.0, 1e+100, "noise_sd", "noise_sd in [0, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = p - initial_proportion
    t3 = noise_sd * noise_sd
    t4 = 1.0 - p
    t5 = np.sqrt(t3 + length * (p * t4))
    t6 = 1.0 - initial_proportion
    t7 = np.sqrt(t3 + length * (initial_proportion * t6))
    t8 = t5 + t7
    t9 = 2.0 * noise_sd
    t10 = p + initial_proportion - 1.0
    t11 = t9 * (t8 + length * (t10 * t10) / t8)
    t12 = t7 + noise_sd
    t13 = t5 + noise_sd
    t14 = t11 / ((length * p / t13 + t9) * (length * t6 / t12 + t9))
    t15 = np.log1p(t14 * t2 / t4 / initial_proportion)
    t16 = p < initial_proportion
    if np.count_nonzero(t16):
        t17 = (length * initial_proportion / t12 + t9) * (length * t4 / t13 + t9)
        t15 = np.where(t16, -np.log1p(t11 / t17 * (initial_proportion - p) / t6 / p), t15)
    t18 = t15
    t19 = noise_sd == 0.0
    if np.count_nonzero(t19):
        t18 = np.where(t19, 0.0, t18)
    return (t1 * (2.0 * np.arctan(t1 * t2 / t8)) + noise_sd * t18) / intensity


def order_density(x: Any, i: Any, n: Any) -> Any:
    """The density at x of the ith lowest of n standard normal values.

    order_density(x, i, n) = n*binomial(n - 1, i - 1)*Phi(x)^(i - 1)*(1 - Phi(x))^(n - i)*phi(x)
    Domain: i integer in [1, 1000], n integer in [1, 1000], i <= n
    Computed as: Piecewise((n*binomial(n - 1, i - 1)*(erfc((-x)/sqrt(2))/2)^(i - 1)*(1 -
        erfc((-x)/sqrt(2))/2)^(n - i)*(exp((-x^2)/2)/sqrt(2*pi)), Abs(x) > 37),
        (n*exp(logbinomial(n - 1, i - 1) - x^2/2 + Piecewise(((i -
        1)*log(erfc(Abs(x)/sqrt(2))/2) + (n - i)*log1p(-erfc(Abs(x)/sqrt(2))/2), x < 0), ((i -
        1)*log1p(-erfc(Abs(x)/sqrt(2))/2) + (n - i)*log(erfc(Abs(x)/sqrt(2))/2),
        True)))/sqrt(2*pi), True))
    Measured error: at most 1.5e-13 (relative) at 847 points
    """
    if isinstance(x, _NUMBER) and isinstance(i, _NUMBER) and isinstance(n, _NUMBER):
        try:
            x, i, n = float(x), float(i), float(n)
            if i >= 1.0 and i <= 1000.0 and float(math.floor(i)) == i and n >= 1.0 and n <= 1000.0 and float(math.floor(n)) == n and i <= n:
                t1 = abs(x)
                t2 = n - 1.0
                t3 = i - 1.0
                t4 = t2 - t3
                t5 = n - i
                t6 = x * x
                if t1 > 37.0:
                    t8 = min(t3, t4) > -1.0
                    if float(math.floor(t2)) == t2 and float(math.floor(t3)) == t3 and t2 >= 0.0:
                        if t8:
                            t11 = t3 + 1.0
                            t12 = t4 + 1.0
                            if t2 > 100.0 and t8:
                                t14 = min(t11, t12)
                                t15 = t11 + t12
                                t16 = (t14 - 0.5) * math.log(t14 / t15) + (max(t11, t12) - 0.5) * math.log1p(-t14 / t15)
                                if t11 < 8.0:
                                    t18 = math.lgamma(t11) - ((t11 - 0.5) * math.log(t11) - t11 + 0.9189385332046728)
                                    t17 = t18
                                else:
                                    t19 = 1.0 / (t11 * t11)
                                    t20 = (0.17964437236883057 * t19 - 0.029550653594771242) * t19 + 0.00641025641025641
                                    t21 = (t20 * t19 - 0.0019175269175269176) * t19 + 0.0008417508417508417
                                    t22 = (t21 * t19 - 0.0005952380952380953) * t19 + 0.0007936507936507937
                                    t23 = (t22 * t19 - 0.002777777777777778) * t19 + 0.08333333333333333
                                    t17 = t23 / t11
                                if t12 < 8.0:
                                    t25 = math.lgamma(t12) - ((t12 - 0.5) * math.log(t12) - t12 + 0.9189385332046728)
                                    t24 = t25
                                else:
                                    t26 = 1.0 / (t12 * t12)
                                    t27 = (0.17964437236883057 * t26 - 0.029550653594771242) * t26 + 0.00641025641025641
                                    t28 = (t27 * t26 - 0.0019175269175269176) * t26 + 0.0008417508417508417
                                    t29 = (t28 * t26 - 0.0005952380952380953) * t26 + 0.0007936507936507937
                                    t30 = (t29 * t26 - 0.002777777777777778) * t26 + 0.08333333333333333
                                    t24 = t30 / t12
                                if t15 < 8.0:
                                    t32 = math.lgamma(t15) - ((t15 - 0.5) * math.log(t15) - t15 + 0.9189385332046728)
                                    t31 = t32
                                else:
                                    t33 = 1.0 / (t15 * t15)
                                    t34 = (0.17964437236883057 * t33 - 0.029550653594771242) * t33 + 0.00641025641025641
                                    t35 = (t34 * t33 - 0.0019175269175269176) * t33 + 0.0008417508417508417
                                    t36 = (t35 * t33 - 0.0005952380952380953) * t33 + 0.0007936507936507937
                                    t37 = (t36 * t33 - 0.002777777777777778) * t33 + 0.08333333333333333
                                    t31 = t37 / t15
                                t38 = t16 + 0.5 * math.log(6.283185307179586 / t15) + (t17 + t24 - t31)
                                t39 = -math.log1p(t2) - t38
                                t13 = math.exp(t39)
                            else:
                                t13 = math.gamma(t2 + 1.0) / math.gamma(t11) / math.gamma(t12)
                            t10 = float(math.floor(t13 + 0.5))
                        else:
                            t10 = 0.0
                        t9 = t10
                    else:
                        t40 = t3 + 1.0
                        t41 = t4 + 1.0
                        if t2 > 100.0 and t8:
                            t43 = min(t40, t41)
                            t44 = t40 + t41
                            t45 = (t43 - 0.5) * math.log(t43 / t44) + (max(t40, t41) - 0.5) * math.log1p(-t43 / t44)
                            if t40 < 8.0:
                                t47 = math.lgamma(t40) - ((t40 - 0.5) * math.log(t40) - t40 + 0.9189385332046728)
                                t46 = t47
                            else:
                                t48 = 1.0 / (t40 * t40)
                                t49 = (0.17964437236883057 * t48 - 0.029550653594771242) * t48 + 0.00641025641025641
                                t50 = (t49 * t48 - 0.0019175269175269176) * t48 + 0.0008417508417508417
                                t51 = (t50 * t48 - 0.0005952380952380953) * t48 + 0.0007936507936507937
                                t52 = (t51 * t48 - 0.002777777777777778) * t48 + 0.08333333333333333
                                t46 = t52 / t40
                            if t41 < 8.0:
                                t54 = math.lgamma(t41) - ((t41 - 0.5) * math.log(t41) - t41 + 0.9189385332046728)
                                t53 = t54
                            else:
                                t55 = 1.0 / (t41 * t41)
                                t56 = (0.17964437236883057 * t55 - 0.029550653594771242) * t55 + 0.00641025641025641
                                t57 = (t56 * t55 - 0.0019175269175269176) * t55 + 0.0008417508417508417
                                t58 = (t57 * t55 - 0.0005952380952380953) * t55 + 0.0007936507936507937
                                t59 = (t58 * t55 - 0.002777777777777778) * t55 + 0.08333333333333333
                                t53 = t59 / t41
                            if t44 < 8.0:
                                t61 = math.lgamma(t44) - ((t44 - 0.5) * math.log(t44) - t44 + 0.9189385332046728)
                                t60 = t61
                            else:
                                t62 = 1.0 / (t44 * t44)
                                t63 = (0.17964437236883057 * t62 - 0.029550653594771242) * t62 + 0.00641025641025641
                                t64 = (t63 * t62 - 0.0019175269175269176) * t62 + 0.0008417508417508417
                                t65 = (t64 * t62 - 0.0005952380952380953) * t62 + 0.0007936507936507937
                                t66 = (t65 * t62 - 0.002777777777777778) * t62 + 0.08333333333333333
                                t60 = t66 / t44
                            t67 = t45 + 0.5 * math.log(6.283185307179586 / t44) + (t46 + t53 - t60)
                            t68 = -math.log1p(t2) - t67
                            t42 = math.exp(t68)
                        else:
                            t42 = math.gamma(t2 + 1.0) / math.gamma(t40) / math.gamma(t41)
                        t9 = t42
                    t69 = 0.5 * math.erfc(-x / 1.4142135623730951)
                    t70 = n * t9 * math.pow(t69, t3) * math.pow(1.0 - t69, t5) * (math.exp(0.5 * -t6) / 2.5066282746310007)
                    t7 = t70
                else:
                    t71 = t3 + 1.0
                    t72 = t4 + 1.0
                    t73 = min(t71, t72)
                    t74 = t71 + t72
                    t75 = (t73 - 0.5) * math.log(t73 / t74) + (max(t71, t72) - 0.5) * math.log1p(-t73 / t74)
                    if t71 < 8.0:
                        t77 = math.lgamma(t71) - ((t71 - 0.5) * math.log(t71) - t71 + 0.9189385332046728)
                        t76 = t77
                    else:
                        t78 = 1.0 / (t71 * t71)
                        t79 = (0.17964437236883057 * t78 - 0.029550653594771242) * t78 + 0.00641025641025641
                        t80 = (t79 * t78 - 0.0019175269175269176) * t78 + 0.0008417508417508417
                        t81 = (t80 * t78 - 0.0005952380952380953) * t78 + 0.0007936507936507937
                        t82 = (t81 * t78 - 0.002777777777777778) * t78 + 0.08333333333333333
                        t76 = t82 / t71
                    if t72 < 8.0:
                        t84 = math.lgamma(t72) - ((t72 - 0.5) * math.log(t72) - t72 + 0.9189385332046728)
                        t83 = t84
                    else:
                        t85 = 1.0 / (t72 * t72)
                        t86 = (0.17964437236883057 * t85 - 0.029550653594771242) * t85 + 0.00641025641025641
                        t87 = (t86 * t85 - 0.0019175269175269176) * t85 + 0.0008417508417508417
                        t88 = (t87 * t85 - 0.0005952380952380953) * t85 + 0.0007936507936507937
                        t89 = (t88 * t85 - 0.002777777777777778) * t85 + 0.08333333333333333
                        t83 = t89 / t72
                    if t74 < 8.0:
                        t91 = math.lgamma(t74) - ((t74 - 0.5) * math.log(t74) - t74 + 0.9189385332046728)
                        t90 = t91
                    else:
                        t92 = 1.0 / (t74 * t74)
                        t93 = (0.17964437236883057 * t92 - 0.029550653594771242) * t92 + 0.00641025641025641
                        t94 = (t93 * t92 - 0.0019175269175269176) * t92 + 0.0008417508417508417
                        t95 = (t94 * t92 - 0.0005952380952380953) * t92 + 0.0007936507936507937
                        t96 = (t95 * t92 - 0.002777777777777778) * t92 + 0.08333333333333333
                        t90 = t96 / t74
                    t97 = t75 + 0.5 * math.log(6.283185307179586 / t74) + (t76 + t83 - t90)
                    t98 = -math.log1p(t2) - t97
                    t99 = 0.5 * math.erfc(t1 / 1.4142135623730951)
                    t100 = math.log(t99)
                    t101 = math.log1p(-t99)
                    if x < 0.0:
                        t102 = t3 * t100 + t5 * t101
                    else:
                        t102 = t3 * t101 + t5 * t100
                    t7 = n * math.exp(t98 - 0.5 * t6 + t102) / 2.5066282746310007
                return t7
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(order_density_block, x, i, n)


def order_density_block(x: Any, i: Any, n: Any) -> Any:
    from scipy import special

    _within(i, 1.0, 1000.0, "i", "i integer in [1, 1000]")
    require(np.floor(i) == i, "i integer in [1, 1000]", i=i)
    _within(n, 1.0, 1000.0, "n", "n integer in [1, 1000]")
    require(np.floor(n) == n, "n integer in [1, 1000]", n=n)
    require(i <= n, "i <= n", i=i, n=n)
    t1 = np.abs(x)
    t2 = n - 1.0
    t3 = i - 1.0
    t4 = t2 - t3
    t5 = t3 + 1.0
    t6 = t4 + 1.0
    t7 = np.minimum(t5, t6)
    t8 = t5 + t6
    t9 = 1.0 / (t5 * t5)
    t10 = 1.0 / (t6 * t6)
    t11 = 1.0 / (t8 * t8)
    t12 = (t7 - 0.5) * np.log(t7 / t8) + (np.maximum(t5, t6) - 0.5) * np.log1p(-t7 / t8)
    t13 = (0.17964437236883057 * t9 - 0.029550653594771242) * t9 + 0.00641025641025641
    t14 = (t13 * t9 - 0.0019175269175269176) * t9 + 0.0008417508417508417
    t15 = (t14 * t9 - 0.0005952380952380953) * t9 + 0.0007936507936507937
    t16 = (t15 * t9 - 0.002777777777777778) * t9 + 0.08333333333333333
    t17 = t16 / t5
    t18 = t5 < 8.0
    if np.count_nonzero(t18):
        t19 = special.gammaln(t5) - ((t5 - 0.5) * np.log(t5) - t5 + 0.9189385332046728)
        t17 = np.where(t18, t19, t17)
    t20 = (0.17964437236883057 * t10 - 0.029550653594771242) * t10 + 0.00641025641025641
    t21 = (t20 * t10 - 0.0019175269175269176) * t10 + 0.0008417508417508417
    t22 = (t21 * t10 - 0.0005952380952380953) * t10 + 0.0007936507936507937
    t23 = (t22 * t10 - 0.002777777777777778) * t10 + 0.08333333333333333
    t24 = t23 / t6
    t25 = t6 < 8.0
    if np.count_nonzero(t25):
        t26 = special.gammaln(t6) - ((t6 - 0.5) * np.log(t6) - t6 + 0.9189385332046728)
        t24 = np.where(t25, t26, t24)
    t27 = (0.17964437236883057 * t11 - 0.029550653594771242) * t11 + 0.00641025641025641
    t28 = (t27 * t11 - 0.0019175269175269176) * t11 + 0.0008417508417508417
    t29 = (t28 * t11 - 0.0005952380952380953) * t11 + 0.0007936507936507937
    t30 = (t29 * t11 - 0.002777777777777778) * t11 + 0.08333333333333333
    t31 = t30 / t8
    t32 = t8 < 8.0
    if np.count_nonzero(t32):
        t33 = special.gammaln(t8) - ((t8 - 0.5) * np.log(t8) - t8 + 0.9189385332046728)
        t31 = np.where(t32, t33, t31)
    t34 = t12 + 0.5 * np.log(6.283185307179586 / t8) + (t17 + t24 - t31)
    t35 = -np.log1p(t2) - t34
    t36 = n - i
    t37 = x * x
    t38 = 0.5 * special.erfc(t1 / 1.4142135623730951)
    t39 = np.log(t38)
    t40 = np.log1p(-t38)
    t41 = t3 * t40 + t36 * t39
    t42 = x < 0.0
    if np.count_nonzero(t42):
        t41 = np.where(t42, t3 * t39 + t36 * t40, t41)
    t43 = n * np.exp(t35 - 0.5 * t37 + t41) / 2.5066282746310007
    t44 = t1 > 37.0
    if np.count_nonzero(t44):
        t45 = np.minimum(t3, t4) > -1.0
        t46 = special.gamma(t2 + 1.0) / special.gamma(t5) / special.gamma(t6)
        t47 = t46
        t48 = (t2 > 100.0) & t45
        if np.count_nonzero(t48):
            t47 = np.where(t48, np.exp(t35), t47)
        t49 = t47
        t50 = (np.floor(t2) == t2) & (np.floor(t3) == t3) & (t2 >= 0.0)
        if np.count_nonzero(t50):
            t51 = 0.0
            if np.count_nonzero(t45):
                t51 = np.where(t45, np.floor(t47 + 0.5), t51)
            t49 = np.where(t50, t51, t49)
        t52 = 0.5 * special.erfc(-x / 1.4142135623730951)
        t53 = n * t49 * np.power(t52, t3) * np.power(1.0 - t52, t36) * (np.exp(0.5 * -t37) / 2.5066282746310007)
        t43 = np.where(t44, t53, t43)
    return t43


def expected_fitness(observed: Any, mean: Any, sd: Any, noise_sd: Any) -> Any:
    """Miller and Goldberg, equation 4: the true fitness to expect, given a noisy one.

    expected_fitness(observed, mean, sd, noise_sd) = mean + sd^2*(observed - mean)/(sd^2 +
        noise_sd^2)
    Domain: observed in [-1e100, 1e100], mean in [-1e100, 1e100], sd in [1e-50, 1e100], noise_sd
        in [0, 1e100]
    Computed as: (sd^2*observed + noise_sd^2*mean)/(sd^2 + noise_sd^2)
    Warning: the relative error is above 1e-12 at 1 of 1,500 points tried, and reaches 4e-01 at
        observed = -9.999999999999992e+99, mean = 9.999999999999989e+99, sd =
        4.1456944406122433e+99, noise_sd = 4.1456944406122433e+99
    """
    if isinstance(observed, _NUMBER) and isinstance(mean, _NUMBER) and isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            observed, mean, sd, noise_sd = float(observed), float(mean), float(sd), float(noise_sd)
            if observed >= -1e+100 and observed <= 1e+100 and mean >= -1e+100 and mean <= 1e+100 and sd >= 1e-50 and sd <= 1e+100 and noise_sd >= 0.0 and noise_sd <= 1e+100:
                t1 = sd * sd
                t2 = noise_sd * noise_sd
                return (t1 * observed + t2 * mean) / (t1 + t2)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(expected_fitness_block, observed, mean, sd, noise_sd)


def expected_fitness_block(observed: Any, mean: Any, sd: Any, noise_sd: Any) -> Any:
    _within(observed, -1e+100, 1e+100, "observed", "observed in [-1e100, 1e100]")
    _within(mean, -1e+100, 1e+100, "mean", "mean in [-1e100, 1e100]")
    _within(sd, 1e-50, 1e+100, "sd", "sd in [1e-50, 1e100]")
    _within(noise_sd, 0.0, 1e+100, "noise_sd", "noise_sd in [0, 1e100]")
    t1 = sd * sd
    t2 = noise_sd * noise_sd
    return (t1 * observed + t2 * mean) / (t1 + t2)


def noisy_convergence_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 10: generations to reach p = 1 - 1/length under noise.

    noisy_convergence_time(length, noise_sd, intensity) =
        (sqrt(length)*atan(sqrt(length)/(2*noise_sd)) + noise_sd*log((length -
        1)*4*noise_sd^2/(length + 4*noise_sd^2)))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Computed as: (sqrt(length)*atan(sqrt(length)/(2*noise_sd)) + noise_sd*(log1p(length - 2) -
        log1p(length/(4*noise_sd^2))))/intensity
    Measured error: at most 7.5e-16 (relative) at 2,994 points
    """
    if isinstance(length, _NUMBER) and isinstance(noise_sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            length, noise_sd, intensity = float(length), float(noise_sd), float(intensity)
            if length >= 2.0 and length <= 1e+15 and noise_sd >= 1e-100 and noise_sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = math.sqrt(length)
                t2 = math.log1p(length - 2.0) - math.log1p(length / (4.0 * (noise_sd * noise_sd)))
                return (t1 * math.atan(t1 / (2.0 * noise_sd)) + noise_sd * t2) / intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(noisy_convergence_time_block, length, noise_sd, intensity)


def noisy_convergence_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    _within(length, 2.0, 1e+15, "length", "length in [2, 1e15]")
    _within(noise_sd, 1e-100, 1e+100, "noise_sd", "noise_sd in [1e-100, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = np.log1p(length - 2.0) - np.log1p(length / (4.0 * (noise_sd * noise_sd)))
    return (t1 * np.arctan(t1 / (2.0 * noise_sd)) + noise_sd * t2) / intensity


def small_noise_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 11: equation 10 for little noise.

    small_noise_time(length, noise_sd, intensity) =
        (sqrt(length)*atan(sqrt(length)/(2*noise_sd)) + 2*noise_sd*log(2*noise_sd))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Measured error: at most 4.0e-16 (relative) at 1,500 points
    """
    if isinstance(length, _NUMBER) and isinstance(noise_sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            length, noise_sd, intensity = float(length), float(noise_sd), float(intensity)
            if length >= 2.0 and length <= 1e+15 and noise_sd >= 1e-100 and noise_sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = math.sqrt(length)
                t2 = 2.0 * noise_sd
                return (t1 * math.atan(t1 / t2) + t2 * math.log(t2)) / intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(small_noise_time_block, length, noise_sd, intensity)


def small_noise_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    _within(length, 2.0, 1e+15, "length", "length in [2, 1e15]")
    _within(noise_sd, 1e-100, 1e+100, "noise_sd", "noise_sd in [1e-100, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = 2.0 * noise_sd
    return (t1 * np.arctan(t1 / t2) + t2 * np.log(t2)) / intensity


def medium_noise_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 12: equation 10 for noise_sd near sqrt(length)/2.

    medium_noise_time(length, noise_sd, intensity) =
        (sqrt(length)*atan(sqrt(length)/(2*noise_sd)) +
        2*noise_sd*log(sqrt(2)*noise_sd))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Measured error: at most 4.0e-16 (relative) at 1,500 points
    """
    if isinstance(length, _NUMBER) and isinstance(noise_sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            length, noise_sd, intensity = float(length), float(noise_sd), float(intensity)
            if length >= 2.0 and length <= 1e+15 and noise_sd >= 1e-100 and noise_sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = math.sqrt(length)
                t2 = 2.0 * noise_sd
                t3 = t1 * math.atan(t1 / t2) + t2 * math.log(1.4142135623730951 * noise_sd)
                return t3 / intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(medium_noise_time_block, length, noise_sd, intensity)


def medium_noise_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    _within(length, 2.0, 1e+15, "length", "length in [2, 1e15]")
    _within(noise_sd, 1e-100, 1e+100, "noise_sd", "noise_sd in [1e-100, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = 2.0 * noise_sd
    t3 = t1 * np.arctan(t1 / t2) + t2 * np.log(1.4142135623730951 * noise_sd)
    return t3 / intensity


def large_noise_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 13 as printed: equation 10 for much noise.

    large_noise_time(length, noise_sd, intensity) = (length/(2*noise_sd) + noise_sd*log(length -
        1))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Measured error: at most 3.1e-16 (relative) at 1,500 points
    """
    if isinstance(length, _NUMBER) and isinstance(noise_sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            length, noise_sd, intensity = float(length), float(noise_sd), float(intensity)
            if length >= 2.0 and length <= 1e+15 and noise_sd >= 1e-100 and noise_sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = length / (2.0 * noise_sd) + noise_sd * math.log(length - 1.0)
                return t1 / intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(large_noise_time_block, length, noise_sd, intensity)


def large_noise_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    _within(length, 2.0, 1e+15, "length", "length in [2, 1e15]")
    _within(noise_sd, 1e-100, 1e+100, "noise_sd", "noise_sd in [1e-100, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = length / (2.0 * noise_sd) + noise_sd * np.log(length - 1.0)
    return t1 / intensity


def mended_large_noise_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 13 with the term that the paper drops.

    mended_large_noise_time(length, noise_sd, intensity) = (length/(4*noise_sd) +
        noise_sd*log(length - 1))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Measured error: at most 3.4e-16 (relative) at 1,495 points
    """
    if isinstance(length, _NUMBER) and isinstance(noise_sd, _NUMBER) and isinstance(intensity, _NUMBER):
        try:
            length, noise_sd, intensity = float(length), float(noise_sd), float(intensity)
            if length >= 2.0 and length <= 1e+15 and noise_sd >= 1e-100 and noise_sd <= 1e+100 and intensity >= 1e-06 and intensity <= 100.0:
                t1 = length / (4.0 * noise_sd) + noise_sd * math.log(length - 1.0)
                return t1 / intensity
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(mended_large_noise_time_block, length, noise_sd, intensity)


def mended_large_noise_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    _within(length, 2.0, 1e+15, "length", "length in [2, 1e15]")
    _within(noise_sd, 1e-100, 1e+100, "noise_sd", "noise_sd in [1e-100, 1e100]")
    _within(intensity, 1e-06, 100.0, "intensity", "intensity in [1e-06, 100]")
    t1 = length / (4.0 * noise_sd) + noise_sd * np.log(length - 1.0)
    return t1 / intensity


def decision_probability(partitions: Any, signal: Any, block_sd: Any, noise_sd: Any) -> Any:
    """Konfršt, equation 2 with added noise: the chance that the best building block wins a
        contest.

    decision_probability(partitions, signal, block_sd, noise_sd) =
        Phi(signal/sqrt(2*((partitions - 1)*block_sd^2 + noise_sd^2)))
    Domain: partitions in [2, 1e15], signal in [1e-50, 1e50], block_sd in [1e-50, 1e50],
        noise_sd in [0, 1e50]
    Measured error: at most 2.2e-16 (relative) at 1,500 points
    """
    if isinstance(partitions, _NUMBER) and isinstance(signal, _NUMBER) and isinstance(block_sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            partitions, signal, block_sd, noise_sd = float(partitions), float(signal), float(block_sd), float(noise_sd)
            if partitions >= 2.0 and partitions <= 1e+15 and signal >= 1e-50 and signal <= 1e+50 and block_sd >= 1e-50 and block_sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                t1 = (partitions - 1.0) * (block_sd * block_sd) + noise_sd * noise_sd
                t2 = math.erfc(-(signal / math.sqrt(2.0 * t1)) / 1.4142135623730951)
                return 0.5 * t2
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(decision_probability_block, partitions, signal, block_sd, noise_sd)


def decision_probability_block(partitions: Any, signal: Any, block_sd: Any, noise_sd: Any) -> Any:
    from scipy import special

    _within(partitions, 2.0, 1e+15, "partitions", "partitions in [2, 1e15]")
    _within(signal, 1e-50, 1e+50, "signal", "signal in [1e-50, 1e50]")
    _within(block_sd, 1e-50, 1e+50, "block_sd", "block_sd in [1e-50, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    t1 = (partitions - 1.0) * (block_sd * block_sd) + noise_sd * noise_sd
    t2 = special.erfc(-(signal / np.sqrt(2.0 * t1)) / 1.4142135623730951)
    return 0.5 * t2


def noiseless_decision_probability(partitions: Any, signal: Any, block_sd: Any) -> Any:
    """Konfršt, equation 2.

    noiseless_decision_probability(partitions, signal, block_sd) =
        Phi(signal/(sqrt(2*(partitions - 1))*block_sd))
    Domain: partitions in [2, 1e15], signal in [1e-50, 1e50], block_sd in [1e-50, 1e50]
    Measured error: at most 2.1e-16 (relative) at 1,498 points
    """
    if isinstance(partitions, _NUMBER) and isinstance(signal, _NUMBER) and isinstance(block_sd, _NUMBER):
        try:
            partitions, signal, block_sd = float(partitions), float(signal), float(block_sd)
            if partitions >= 2.0 and partitions <= 1e+15 and signal >= 1e-50 and signal <= 1e+50 and block_sd >= 1e-50 and block_sd <= 1e+50:
                t1 = signal / (math.sqrt(2.0 * (partitions - 1.0)) * block_sd)
                return 0.5 * math.erfc(-t1 / 1.4142135623730951)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(noiseless_decision_probability_block, partitions, signal, block_sd)


def noiseless_decision_probability_block(partitions: Any, signal: Any, block_sd: Any) -> Any:
    from scipy import special

    _within(partitions, 2.0, 1e+15, "partitions", "partitions in [2, 1e15]")
    _within(signal, 1e-50, 1e+50, "signal", "signal in [1e-50, 1e50]")
    _within(block_sd, 1e-50, 1e+50, "block_sd", "block_sd in [1e-50, 1e50]")
    t1 = -(signal / (np.sqrt(2.0 * (partitions - 1.0)) * block_sd))
    return 0.5 * special.erfc(t1 / 1.4142135623730951)


def conservative_population(deviate_squared: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any, noise_ratio: Any) -> Any:
    """Konfršt, equation 3: the population that decides well in one generation.

    conservative_population(deviate_squared, partitions, block_size, signal, block_sd,
        noise_ratio) = 2*deviate_squared*(partitions - 1)*(1 +
        noise_ratio^2)*2^block_size*block_sd^2/signal^2
    Domain: deviate_squared in [1e-50, 1e50], partitions in [2, 1e15], block_size integer in [1,
        100], signal in [1e-50, 1e50], block_sd in [1e-50, 1e50], noise_ratio in [0, 1e50]
    Measured error: at most 4.4e-16 (relative) at 1,500 points
    """
    if isinstance(deviate_squared, _NUMBER) and isinstance(partitions, _NUMBER) and isinstance(block_size, _NUMBER) and isinstance(signal, _NUMBER) and isinstance(block_sd, _NUMBER) and isinstance(noise_ratio, _NUMBER):
        try:
            deviate_squared, partitions, block_size, signal, block_sd, noise_ratio = float(deviate_squared), float(partitions), float(block_size), float(signal), float(block_sd), float(noise_ratio)
            if deviate_squared >= 1e-50 and deviate_squared <= 1e+50 and partitions >= 2.0 and partitions <= 1e+15 and block_size >= 1.0 and block_size <= 100.0 and float(math.floor(block_size)) == block_size and signal >= 1e-50 and signal <= 1e+50 and block_sd >= 1e-50 and block_sd <= 1e+50 and noise_ratio >= 0.0 and noise_ratio <= 1e+50:
                t1 = 2.0 * deviate_squared * (partitions - 1.0) * (1.0 + noise_ratio * noise_ratio)
                return t1 * math.exp2(block_size) * (block_sd * block_sd) / (signal * signal)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(conservative_population_block, deviate_squared, partitions, block_size, signal, block_sd, noise_ratio)


def conservative_population_block(deviate_squared: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any, noise_ratio: Any) -> Any:
    _within(deviate_squared, 1e-50, 1e+50, "deviate_squared", "deviate_squared in [1e-50, 1e50]")
    _within(partitions, 2.0, 1e+15, "partitions", "partitions in [2, 1e15]")
    _within(block_size, 1.0, 100.0, "block_size", "block_size integer in [1, 100]")
    require(np.floor(block_size) == block_size, "block_size integer in [1, 100]", block_size=block_size)
    _within(signal, 1e-50, 1e+50, "signal", "signal in [1e-50, 1e50]")
    _within(block_sd, 1e-50, 1e+50, "block_sd", "block_sd in [1e-50, 1e50]")
    _within(noise_ratio, 0.0, 1e+50, "noise_ratio", "noise_ratio in [0, 1e50]")
    t1 = 2.0 * deviate_squared * (partitions - 1.0) * (1.0 + noise_ratio * noise_ratio)
    return t1 * np.exp2(block_size) * (block_sd * block_sd) / (signal * signal)


def onemax_population(sd: Any, noise_sd: Any) -> Any:
    """Miller and Goldberg's population for OneMax, a case of Konfršt's equation 3.

    onemax_population(sd, noise_sd) = 8*(sd^2 + noise_sd^2)
    Domain: sd in [0, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 2.2e-16 (relative) at 1,467 points
    """
    if isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            sd, noise_sd = float(sd), float(noise_sd)
            if sd >= 0.0 and sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                return 8.0 * (sd * sd + noise_sd * noise_sd)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(onemax_population_block, sd, noise_sd)


def onemax_population_block(sd: Any, noise_sd: Any) -> Any:
    _within(sd, 0.0, 1e+50, "sd", "sd in [0, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    return 8.0 * (sd * sd + noise_sd * noise_sd)


def ruin_probability(start: Any, total: Any, p: Any) -> Any:
    """The chance that a walk from start, stepping up with chance p, reaches total before 0.

    ruin_probability(start, total, p) = (1 - ((1 - p)/p)^start)/(1 - ((1 - p)/p)^total)
    Domain: start >= 0, total in [1, 1e15], p in [0, 1], start <= total
    Computed as: Piecewise((start/total, (p = 1/2 or start = 0) or start = total),
        (expm1(-log1p(Abs(1 - 2*p)/Min(p, 1 - p))*start)/expm1(-log1p(Abs(1 - 2*p)/Min(p, 1 -
        p))*total)*exp(Piecewise((log1p(Abs(1 - 2*p)/Min(p, 1 - p))*(start - total), p < 1/2),
        (0, True))), True))
    Measured error: at most 6.2e-14 (relative) at 1,122 points
    """
    if isinstance(start, _NUMBER) and isinstance(total, _NUMBER) and isinstance(p, _NUMBER):
        try:
            start, total, p = float(start), float(total), float(p)
            if start >= 0.0 and total >= 1.0 and total <= 1e+15 and p >= 0.0 and p <= 1.0 and start <= total:
                if p == 0.5 or start == 0.0 or start == total:
                    t1 = start / total
                else:
                    t2 = math.log1p(abs(1.0 - 2.0 * p) / min(p, 1.0 - p))
                    if p < 0.5:
                        t3 = t2 * (start - total)
                    else:
                        t3 = 0.0
                    t4 = math.expm1(-(t2 * start)) / math.expm1(-(t2 * total)) * math.exp(t3)
                    t1 = t4
                return t1
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(ruin_probability_block, start, total, p)


def ruin_probability_block(start: Any, total: Any, p: Any) -> Any:
    _within(start, 0.0, math.inf, "start", "start >= 0")
    _within(total, 1.0, 1e+15, "total", "total in [1, 1e15]")
    _within(p, 0.0, 1.0, "p", "p in [0, 1]")
    require(start <= total, "start <= total", start=start, total=total)
    t1 = np.log1p(np.abs(1.0 - 2.0 * p) / np.minimum(p, 1.0 - p))
    t2 = 0.0
    t3 = p < 0.5
    if np.count_nonzero(t3):
        t2 = np.where(t3, t1 * (start - total), t2)
    t4 = np.expm1(-(t1 * start)) / np.expm1(-(t1 * total)) * np.exp(t2)
    t5 = t4
    t6 = (p == 0.5) | (start == 0.0) | (start == total)
    if np.count_nonzero(t6):
        t5 = np.where(t6, start / total, t5)
    return t5


def success_probability(p: Any, population: Any, block_size: Any) -> Any:
    """Konfršt, equation 4: the chance that a partition converges to the best building block.

    success_probability(p, population, block_size) = (1 - ((1 -
        p)/p)^(population/2^block_size))/(1 - ((1 - p)/p)^population)
    Domain: p in [0, 1], population in [1, 1e15], block_size integer in [1, 100]
    Computed as: Piecewise((2^(-block_size), p = 1/2), (expm1((-log1p(Abs(1 - 2*p)/Min(p, 1 -
        p))*population)*2^(-block_size))/expm1(-log1p(Abs(1 - 2*p)/Min(p, 1 -
        p))*population)*exp(Piecewise(((-log1p(Abs(1 - 2*p)/Min(p, 1 - p))*population)*(1 -
        2^(-block_size)), p < 1/2), (0, True))), True))
    Measured error: at most 8.3e-14 (relative) at 1,452 points
    """
    if isinstance(p, _NUMBER) and isinstance(population, _NUMBER) and isinstance(block_size, _NUMBER):
        try:
            p, population, block_size = float(p), float(population), float(block_size)
            if p >= 0.0 and p <= 1.0 and population >= 1.0 and population <= 1e+15 and block_size >= 1.0 and block_size <= 100.0 and float(math.floor(block_size)) == block_size:
                t1 = math.exp2(-block_size)
                if p == 0.5:
                    t2 = t1
                else:
                    t3 = math.log1p(abs(1.0 - 2.0 * p) / min(p, 1.0 - p)) * population
                    t4 = -t3
                    if p < 0.5:
                        t5 = t4 * (1.0 - t1)
                    else:
                        t5 = 0.0
                    t2 = math.expm1(t4 * t1) / math.expm1(t4) * math.exp(t5)
                return t2
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(success_probability_block, p, population, block_size)


def success_probability_block(p: Any, population: Any, block_size: Any) -> Any:
    _within(p, 0.0, 1.0, "p", "p in [0, 1]")
    _within(population, 1.0, 1e+15, "population", "population in [1, 1e15]")
    _within(block_size, 1.0, 100.0, "block_size", "block_size integer in [1, 100]")
    require(np.floor(block_size) == block_size, "block_size integer in [1, 100]", block_size=block_size)
    t1 = np.exp2(-block_size)
    t2 = np.log1p(np.abs(1.0 - 2.0 * p) / np.minimum(p, 1.0 - p)) * population
    t3 = -t2
    t4 = 0.0
    t5 = p < 0.5
    if np.count_nonzero(t5):
        t4 = np.where(t5, t3 * (1.0 - t1), t4)
    t6 = np.expm1(t3 * t1) / np.expm1(t3) * np.exp(t4)
    t7 = p == 0.5
    if np.count_nonzero(t7):
        t6 = np.where(t7, t1, t6)
    return t6


def ruin_population(failure_rate: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any, noise_sd: Any) -> Any:
    """Konfršt, equation 5 with added noise: the population at which a partition fails at this
        rate.

    ruin_population(failure_rate, partitions, block_size, signal, block_sd, noise_sd) =
        -2^(block_size - 1)*log(failure_rate)*sqrt(pi*((partitions - 1)*block_sd^2 +
        noise_sd^2))/signal
    Domain: failure_rate in (0, 1], partitions in [2, 1e15], block_size integer in [1, 100],
        signal in [1e-50, 1e50], block_sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 3.5e-16 (relative) at 1,500 points
    """
    if isinstance(failure_rate, _NUMBER) and isinstance(partitions, _NUMBER) and isinstance(block_size, _NUMBER) and isinstance(signal, _NUMBER) and isinstance(block_sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            failure_rate, partitions, block_size, signal, block_sd, noise_sd = float(failure_rate), float(partitions), float(block_size), float(signal), float(block_sd), float(noise_sd)
            if failure_rate > 0.0 and failure_rate <= 1.0 and partitions >= 2.0 and partitions <= 1e+15 and block_size >= 1.0 and block_size <= 100.0 and float(math.floor(block_size)) == block_size and signal >= 1e-50 and signal <= 1e+50 and block_sd >= 1e-50 and block_sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                t1 = (partitions - 1.0) * (block_sd * block_sd) + noise_sd * noise_sd
                t2 = math.exp2(block_size - 1.0) * math.log(failure_rate) * math.sqrt(3.141592653589793 * t1)
                return -(t2 / signal)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(ruin_population_block, failure_rate, partitions, block_size, signal, block_sd, noise_sd)


def ruin_population_block(failure_rate: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any, noise_sd: Any) -> Any:
    _within(failure_rate, 5e-324, 1.0, "failure_rate", "failure_rate in (0, 1]")
    _within(partitions, 2.0, 1e+15, "partitions", "partitions in [2, 1e15]")
    _within(block_size, 1.0, 100.0, "block_size", "block_size integer in [1, 100]")
    require(np.floor(block_size) == block_size, "block_size integer in [1, 100]", block_size=block_size)
    _within(signal, 1e-50, 1e+50, "signal", "signal in [1e-50, 1e50]")
    _within(block_sd, 1e-50, 1e+50, "block_sd", "block_sd in [1e-50, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    t1 = (partitions - 1.0) * (block_sd * block_sd) + noise_sd * noise_sd
    t2 = np.exp2(block_size - 1.0) * np.log(failure_rate) * np.sqrt(3.141592653589793 * t1)
    return -(t2 / signal)


def noiseless_ruin_population(failure_rate: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any) -> Any:
    """Konfršt, equation 5.

    noiseless_ruin_population(failure_rate, partitions, block_size, signal, block_sd) =
        -2^(block_size - 1)*log(failure_rate)*block_sd*sqrt(pi*(partitions - 1))/signal
    Domain: failure_rate in (0, 1], partitions in [2, 1e15], block_size integer in [1, 100],
        signal in [1e-50, 1e50], block_sd in [1e-50, 1e50]
    Measured error: at most 4.4e-16 (relative) at 1,500 points
    """
    if isinstance(failure_rate, _NUMBER) and isinstance(partitions, _NUMBER) and isinstance(block_size, _NUMBER) and isinstance(signal, _NUMBER) and isinstance(block_sd, _NUMBER):
        try:
            failure_rate, partitions, block_size, signal, block_sd = float(failure_rate), float(partitions), float(block_size), float(signal), float(block_sd)
            if failure_rate > 0.0 and failure_rate <= 1.0 and partitions >= 2.0 and partitions <= 1e+15 and block_size >= 1.0 and block_size <= 100.0 and float(math.floor(block_size)) == block_size and signal >= 1e-50 and signal <= 1e+50 and block_sd >= 1e-50 and block_sd <= 1e+50:
                t1 = math.exp2(block_size - 1.0) * math.log(failure_rate) * block_sd
                t2 = t1 * math.sqrt(3.141592653589793 * (partitions - 1.0)) / signal
                return -t2
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(noiseless_ruin_population_block, failure_rate, partitions, block_size, signal, block_sd)


def noiseless_ruin_population_block(failure_rate: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any) -> Any:
    _within(failure_rate, 5e-324, 1.0, "failure_rate", "failure_rate in (0, 1]")
    _within(partitions, 2.0, 1e+15, "partitions", "partitions in [2, 1e15]")
    _within(block_size, 1.0, 100.0, "block_size", "block_size integer in [1, 100]")
    require(np.floor(block_size) == block_size, "block_size integer in [1, 100]", block_size=block_size)
    _within(signal, 1e-50, 1e+50, "signal", "signal in [1e-50, 1e50]")
    _within(block_sd, 1e-50, 1e+50, "block_sd", "block_sd in [1e-50, 1e50]")
    t1 = np.exp2(block_size - 1.0) * np.log(failure_rate) * block_sd
    t2 = t1 * np.sqrt(3.141592653589793 * (partitions - 1.0)) / signal
    return -t2


def winner_variance2(sd: Any, noise_sd: Any) -> Any:
    """The variance of true fitness among the winners of noisy tournaments of two.

    winner_variance2(sd, noise_sd) = sd^2 - sd^4/(pi*(sd^2 + noise_sd^2))
    Domain: sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 2.4e-16 (relative) at 1,476 points
    """
    if isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            sd, noise_sd = float(sd), float(noise_sd)
            if sd >= 1e-50 and sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                t1 = sd * sd
                t2 = t1 * t1 / (3.141592653589793 * (t1 + noise_sd * noise_sd))
                return t1 - t2
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(winner_variance2_block, sd, noise_sd)


def winner_variance2_block(sd: Any, noise_sd: Any) -> Any:
    _within(sd, 1e-50, 1e+50, "sd", "sd in [1e-50, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    t1 = sd * sd
    t2 = t1 * t1 / (3.141592653589793 * (t1 + noise_sd * noise_sd))
    return t1 - t2


def winner_variance3(sd: Any, noise_sd: Any) -> Any:
    """The variance of true fitness among the winners of noisy tournaments of three.

    winner_variance3(sd, noise_sd) = sd^2 - (9/(4*pi) - sqrt(3)/(2*pi))*sd^4/(sd^2 + noise_sd^2)
    Domain: sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 3.5e-16 (relative) at 1,473 points
    """
    if isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            sd, noise_sd = float(sd), float(noise_sd)
            if sd >= 1e-50 and sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                t1 = sd * sd
                t2 = 0.44053279620263297 * (t1 * t1) / (t1 + noise_sd * noise_sd)
                return t1 - t2
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(winner_variance3_block, sd, noise_sd)


def winner_variance3_block(sd: Any, noise_sd: Any) -> Any:
    _within(sd, 1e-50, 1e+50, "sd", "sd in [1e-50, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    t1 = sd * sd
    t2 = 0.44053279620263297 * (t1 * t1) / (t1 + noise_sd * noise_sd)
    return t1 - t2


def truncation_intensity(cut: Any, sd: Any, noise_sd: Any) -> Any:
    """The gain, in sds of true fitness, from keeping those above the cut, which is in sds of noisy
        fitness.

    truncation_intensity(cut, sd, noise_sd) = phi(cut)/(1 - Phi(cut))*sd/sqrt(sd^2 + noise_sd^2)
    Domain: cut in [-30, 30], sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Computed as: 2*sd*exp(-cut^2/2)/(sqrt(2*pi)*erfc(cut/sqrt(2)))/sqrt(sd^2 + noise_sd^2)
    Measured error: at most 1.5e-13 (relative) at 1,500 points
    """
    if isinstance(cut, _NUMBER) and isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            cut, sd, noise_sd = float(cut), float(sd), float(noise_sd)
            if cut >= -30.0 and cut <= 30.0 and sd >= 1e-50 and sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                t1 = 2.0 * sd * math.exp(-(0.5 * (cut * cut))) / (2.5066282746310007 * math.erfc(cut / 1.4142135623730951))
                return t1 / math.sqrt(sd * sd + noise_sd * noise_sd)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(truncation_intensity_block, cut, sd, noise_sd)


def truncation_intensity_block(cut: Any, sd: Any, noise_sd: Any) -> Any:
    from scipy import special

    _within(cut, -30.0, 30.0, "cut", "cut in [-30, 30]")
    _within(sd, 1e-50, 1e+50, "sd", "sd in [1e-50, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    t1 = 2.5066282746310007 * special.erfc(cut / 1.4142135623730951)
    return 2.0 * sd * np.exp(-(0.5 * (cut * cut))) / t1 / np.sqrt(sd * sd + noise_sd * noise_sd)


def ranking_intensity(best_copies: Any, sd: Any, noise_sd: Any) -> Any:
    """The gain, in sds of true fitness, from linear ranking that gives the best so many copies.

    ranking_intensity(best_copies, sd, noise_sd) = (best_copies - 1)/sqrt(pi)*sd/sqrt(sd^2 +
        noise_sd^2)
    Domain: best_copies in [1, 2], sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 4.2e-16 (relative) at 1,497 points
    """
    if isinstance(best_copies, _NUMBER) and isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            best_copies, sd, noise_sd = float(best_copies), float(sd), float(noise_sd)
            if best_copies >= 1.0 and best_copies <= 2.0 and sd >= 1e-50 and sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                return (best_copies - 1.0) / 1.772453850905516 * sd / math.sqrt(sd * sd + noise_sd * noise_sd)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(ranking_intensity_block, best_copies, sd, noise_sd)


def ranking_intensity_block(best_copies: Any, sd: Any, noise_sd: Any) -> Any:
    _within(best_copies, 1.0, 2.0, "best_copies", "best_copies in [1, 2]")
    _within(sd, 1e-50, 1e+50, "sd", "sd in [1e-50, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    return (best_copies - 1.0) / 1.772453850905516 * sd / np.sqrt(sd * sd + noise_sd * noise_sd)


def probabilistic_intensity(win_probability: Any, sd: Any, noise_sd: Any) -> Any:
    """The gain, in sds of true fitness, when the better of two wins with this chance.

    probabilistic_intensity(win_probability, sd, noise_sd) = (2*win_probability -
        1)/sqrt(pi)*sd/sqrt(sd^2 + noise_sd^2)
    Domain: win_probability in [0, 1], sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 4.2e-16 (relative) at 1,499 points
    """
    if isinstance(win_probability, _NUMBER) and isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            win_probability, sd, noise_sd = float(win_probability), float(sd), float(noise_sd)
            if win_probability >= 0.0 and win_probability <= 1.0 and sd >= 1e-50 and sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                return (2.0 * win_probability - 1.0) / 1.772453850905516 * sd / math.sqrt(sd * sd + noise_sd * noise_sd)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(probabilistic_intensity_block, win_probability, sd, noise_sd)


def probabilistic_intensity_block(win_probability: Any, sd: Any, noise_sd: Any) -> Any:
    _within(win_probability, 0.0, 1.0, "win_probability", "win_probability in [0, 1]")
    _within(sd, 1e-50, 1e+50, "sd", "sd in [1e-50, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    return (2.0 * win_probability - 1.0) / 1.772453850905516 * sd / np.sqrt(sd * sd + noise_sd * noise_sd)


def best_of_intensity(intensity: Any, sd: Any, noise_sd: Any) -> Any:
    """The gain, in sds of true fitness, from a choice by rank that has this intensity without
        noise.

    best_of_intensity(intensity, sd, noise_sd) = intensity*sd/sqrt(sd^2 + noise_sd^2)
    Domain: intensity in [0, 100], sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 2.7e-16 (relative) at 1,500 points
    """
    if isinstance(intensity, _NUMBER) and isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            intensity, sd, noise_sd = float(intensity), float(sd), float(noise_sd)
            if intensity >= 0.0 and intensity <= 100.0 and sd >= 1e-50 and sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                return intensity * sd / math.sqrt(sd * sd + noise_sd * noise_sd)
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(best_of_intensity_block, intensity, sd, noise_sd)


def best_of_intensity_block(intensity: Any, sd: Any, noise_sd: Any) -> Any:
    _within(intensity, 0.0, 100.0, "intensity", "intensity in [0, 100]")
    _within(sd, 1e-50, 1e+50, "sd", "sd in [1e-50, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    return intensity * sd / np.sqrt(sd * sd + noise_sd * noise_sd)


def optimal_samples(overhead: Any, sample_cost: Any, sd: Any, noise_sd: Any) -> Any:
    """How many samples of fitness to average, so that a run costs least.

    optimal_samples(overhead, sample_cost, sd, noise_sd) =
        sqrt(overhead/sample_cost)*noise_sd/sd
    Domain: overhead in [0, 1e50], sample_cost in [1e-50, 1e50], sd in [1e-50, 1e50], noise_sd
        in [0, 1e50]
    Measured error: at most 3.3e-16 (relative) at 1,500 points
    """
    if isinstance(overhead, _NUMBER) and isinstance(sample_cost, _NUMBER) and isinstance(sd, _NUMBER) and isinstance(noise_sd, _NUMBER):
        try:
            overhead, sample_cost, sd, noise_sd = float(overhead), float(sample_cost), float(sd), float(noise_sd)
            if overhead >= 0.0 and overhead <= 1e+50 and sample_cost >= 1e-50 and sample_cost <= 1e+50 and sd >= 1e-50 and sd <= 1e+50 and noise_sd >= 0.0 and noise_sd <= 1e+50:
                return math.sqrt(overhead / sample_cost) * noise_sd / sd
        except (ArithmeticError, ValueError):
            pass  # NumPy carries on with infinities where math stops
    return blockwise(optimal_samples_block, overhead, sample_cost, sd, noise_sd)


def optimal_samples_block(overhead: Any, sample_cost: Any, sd: Any, noise_sd: Any) -> Any:
    _within(overhead, 0.0, 1e+50, "overhead", "overhead in [0, 1e50]")
    _within(sample_cost, 1e-50, 1e+50, "sample_cost", "sample_cost in [1e-50, 1e50]")
    _within(sd, 1e-50, 1e+50, "sd", "sd in [1e-50, 1e50]")
    _within(noise_sd, 0.0, 1e+50, "noise_sd", "noise_sd in [0, 1e50]")
    return np.sqrt(overhead / sample_cost) * noise_sd / sd

# ruff: noqa: E501, SIM108
# fmt: off
"""Generated from the derivations by `python -m gatheory.derive.codegen`. Do not edit."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.introspect import opt_func_info

_BLOCK = 16000  # a block's temporaries stay in the processor's cache, and on malloc's heap
_NUMBER = (float, int, np.integer, np.floating)
_SLOW_LOG1P = "'current': 'baseline" in str(opt_func_info("^log1p$", "float64"))


def evaluate(scalar: Callable[..., float], kernel: Callable[..., Any], *arguments: Any) -> Any:
    """Use plain Python for single numbers, and NumPy for arrays and for whatever Python refuses."""
    for argument in arguments:
        if not isinstance(argument, _NUMBER):
            return blockwise(kernel, *arguments)
    try:
        value = scalar(*map(float, arguments))
    except (ArithmeticError, ValueError):
        value = math.nan
    return value if value == value else float(blockwise(kernel, *arguments))


@np.errstate(all="ignore")
def blockwise(kernel: Callable[..., Any], *arguments: Any) -> Any:
    """Broadcast the arguments, and hand them to the kernel one block at a time."""
    arrays = list(map(_real, arguments))
    result = np.empty(np.broadcast(*arrays).shape)
    if result.size <= _BLOCK:
        if result.size:
            result[...] = kernel(*arrays)
        return result[()]
    # Single numbers stay single, so that what depends on them alone costs nothing.
    varying = [index for index, array in enumerate(arrays) if array.size > 1]
    block = [array.reshape(()) if array.size == 1 else None for array in arrays]
    operands = [result, *(arrays[index] for index in varying)]
    modes: Any = [["writeonly"]] + [["readonly"]] * len(varying)
    with np.nditer(operands, ["external_loop", "buffered"], modes, buffersize=_BLOCK) as blocks:
        for out, *parts in blocks:
            for index, part in zip(varying, parts, strict=True):
                block[index] = part
            out[...] = kernel(*block)
    return result


def _real(argument: Any) -> Any:
    array = np.asarray(argument)
    if array.dtype.kind in "fiub":
        return array
    try:
        if array.dtype.kind == "O":  # such as integers past 64 bits
            return np.vectorize(float, otypes="d")(array)
    except (TypeError, ValueError, OverflowError):
        pass
    raise ValueError(f"expected real numbers that a float can hold, not {argument!r:.60}")


def is_within(x: Any, low: float, high: float) -> Any:
    if x.size < 4000:  # argmin starts sooner than min, but copies a read-only block
        return low <= x.item(x.argmin()) and x.item(x.argmax()) <= high
    return low <= x.min() and x.max() <= high


def checked(x: Any, low: float, high: float, name: str, domain: str, whole: bool = False) -> Any:
    """The block as floats, if it lies in the argument's domain."""
    integers, x = x.dtype.kind != "f", x.astype(float, copy=False)
    if not is_within(x, low, high):
        require((low <= x) & (x <= high), f"{name} {domain}", **{name: x})
    if whole and not integers:
        require(np.floor(x) == x, f"{name} {domain}", **{name: x})
    return x


def require(holds: Any, condition: str, /, **values: Any) -> None:
    """Raise an error that shows the first values at which the condition fails."""
    if np.count_nonzero(holds) < holds.size:
        first = np.unravel_index(np.argmin(holds), holds.shape)
        found = (f"{name} = {np.broadcast_to(x, holds.shape)[first]}" for name, x in values.items())
        raise ValueError(f"expected {condition}, but {', '.join(found)}")


def _log1p(x: Any) -> Any:
    """Where NumPy has no vector log1p, it is quicker to mend the rounding of log(1 + x)."""
    if not _SLOW_LOG1P or np.size(x) < 2000:
        return np.log1p(x)
    u = 1.0 + x
    lost = np.subtract(x, u - 1.0)
    lost /= u
    np.fmax(lost, -1.0, out=lost)  # it is NaN where the logarithm is infinite
    lost += np.log(u, out=u)
    return lost


def expected_max(n: Any) -> Any:
    """Miller and Goldberg, equation 1: the mean of the largest of n standard normal values.

    expected_max(n) = Integral(x*order_density(x, n, n), (x, -oo, oo))
    Domain: n integer in [1, 1e15]
    Computed as: a fitted polynomial of degree 39 in log(log(n) + 2)
    Measured error: at most 4.4e-16 (relative) at 25 points
    """
    return evaluate(expected_max_scalar, expected_max_block, n)


def expected_max_scalar(n: float) -> float:
    if not (n >= 1.0 and n <= 1e+15 and float(math.floor(n)) == n):
        return math.nan
    t1 = math.log(n)
    t2 = math.log(t1 + 2.0) * 0.6875 - 1.4765625
    t3 = (1.7107777731779514e-06 * t2 - 2.467399619739701e-06) * t2
    t4 = (t3 - 1.6580435263702353e-05) * t2 + 2.7363629275297308e-05
    t5 = (t4 * t2 + 7.096060785985224e-05) * t2 - 0.00014239828540418706
    t6 = (t5 * t2 - 0.00016686022808271096) * t2 + 0.00046144625012787573
    t7 = (t6 * t2 + 0.0001860027645424889) * t2 - 0.0010390198223025947
    t8 = (t7 * t2 + 0.0001466863271477854) * t2 + 0.0017061752763013745
    t9 = (t8 * t2 - 0.0010928643149063278) * t2 - 0.0020514648716517467
    t10 = (t9 * t2 + 0.0026040902170821824) * t2 + 0.0016715563811421062
    t11 = (t10 * t2 - 0.004199051518616667) * t2 - 0.0005226980617125751
    t12 = (t11 * t2 + 0.005183576036597348) * t2 - 0.000930464806412928
    t13 = (t12 * t2 - 0.0050548746647541025) * t2 + 0.0018850083188695064
    t14 = (t13 * t2 + 0.003812607920799392) * t2 - 0.0015510176360783328
    t15 = (t14 * t2 - 0.0020518655531184993) * t2 - 0.0005128260710265504
    t16 = (t15 * t2 + 0.0008969685115594658) * t2 + 0.004144192086591846
    t17 = (t16 * t2 - 0.001893247525167891) * t2 - 0.008242159747357168
    t18 = (t17 * t2 + 0.006870438887140657) * t2 + 0.009838392833578607
    t19 = (t18 * t2 - 0.0172027857853746) * t2 - 0.0014555247139840018
    t20 = (t19 * t2 + 0.02892962435403386) * t2 - 0.034122508352857656
    t21 = (t20 * t2 - 0.004876572688055914) * t2 + 0.11964442898874926
    t22 = (t21 * t2 - 0.3479929052703138) * t2 + 0.47853634000947287
    return t1 * t22


def expected_max_block(n: Any) -> Any:
    n = checked(n, 1.0, 1e+15, "n", "integer in [1, 1e15]", whole=True)
    t1 = np.log(n)
    t2 = np.log(t1 + 2.0) * 0.6875 - 1.4765625
    t3 = (1.7107777731779514e-06 * t2 - 2.467399619739701e-06) * t2
    t4 = (t3 - 1.6580435263702353e-05) * t2 + 2.7363629275297308e-05
    t5 = (t4 * t2 + 7.096060785985224e-05) * t2 - 0.00014239828540418706
    t6 = (t5 * t2 - 0.00016686022808271096) * t2 + 0.00046144625012787573
    t7 = (t6 * t2 + 0.0001860027645424889) * t2 - 0.0010390198223025947
    t8 = (t7 * t2 + 0.0001466863271477854) * t2 + 0.0017061752763013745
    t9 = (t8 * t2 - 0.0010928643149063278) * t2 - 0.0020514648716517467
    t10 = (t9 * t2 + 0.0026040902170821824) * t2 + 0.0016715563811421062
    t11 = (t10 * t2 - 0.004199051518616667) * t2 - 0.0005226980617125751
    t12 = (t11 * t2 + 0.005183576036597348) * t2 - 0.000930464806412928
    t13 = (t12 * t2 - 0.0050548746647541025) * t2 + 0.0018850083188695064
    t14 = (t13 * t2 + 0.003812607920799392) * t2 - 0.0015510176360783328
    t15 = (t14 * t2 - 0.0020518655531184993) * t2 - 0.0005128260710265504
    t16 = (t15 * t2 + 0.0008969685115594658) * t2 + 0.004144192086591846
    t17 = (t16 * t2 - 0.001893247525167891) * t2 - 0.008242159747357168
    t18 = (t17 * t2 + 0.006870438887140657) * t2 + 0.009838392833578607
    t19 = (t18 * t2 - 0.0172027857853746) * t2 - 0.0014555247139840018
    t20 = (t19 * t2 + 0.02892962435403386) * t2 - 0.034122508352857656
    t21 = (t20 * t2 - 0.004876572688055914) * t2 + 0.11964442898874926
    t22 = (t21 * t2 - 0.3479929052703138) * t2 + 0.47853634000947287
    return t1 * t22


def max_variance(n: Any) -> Any:
    """The variance of the largest of n standard normal values.

    max_variance(n) = Integral((x - expected_max(n))^2*order_density(x, n, n), (x, -oo, oo))
    Domain: n integer in [1, 1e15]
    Computed as: a fitted polynomial of degree 39 in log(log(n) + 2)
    Measured error: at most 4.5e-16 (relative) at 25 points
    """
    return evaluate(max_variance_scalar, max_variance_block, n)


def max_variance_scalar(n: float) -> float:
    if not (n >= 1.0 and n <= 1e+15 and float(math.floor(n)) == n):
        return math.nan
    t1 = math.log(n) + 2.0
    t2 = math.log(t1) * 0.6875 - 1.4765625
    t3 = (-0.00018102031721251648 * t2 + 0.00012011469326451777) * t2
    t4 = (t3 + 0.0018796558220652957) * t2 - 0.0012706532235359053
    t5 = (t4 * t2 - 0.009070698371345403) * t2 + 0.006222662445588569
    t6 = (t5 * t2 + 0.027021786481362334) * t2 - 0.018574765475075413
    t7 = (t6 * t2 - 0.05576902273172499) * t2 + 0.037082660974791765
    t8 = (t7 * t2 + 0.08534057212165287) * t2 - 0.04967209936719573
    t9 = (t8 * t2 - 0.10318895503298878) * t2 + 0.03710419653530773
    t10 = (t9 * t2 + 0.1092715796228317) * t2 + 0.011855695937930049
    t11 = (t10 * t2 - 0.11989010167978052) * t2 - 0.08647963598682053
    t12 = (t11 * t2 + 0.1522345036719979) * t2 + 0.15527333501079915
    t13 = (t12 * t2 - 0.20395724711336496) * t2 - 0.183032830182613
    t14 = (t13 * t2 + 0.24666553080556367) * t2 + 0.15364104530821557
    t15 = (t14 * t2 - 0.2387995459808019) * t2 - 0.08783961088512106
    t16 = (t15 * t2 + 0.15277459758842382) * t2 + 0.04651216073223233
    t17 = (t16 * t2 - 0.010685066639973576) * t2 - 0.10397011615401425
    t18 = (t17 * t2 - 0.08372915287565438) * t2 + 0.26660883607137426
    t19 = (t18 * t2 - 0.029618257014971863) * t2 - 0.3446116166592182
    t20 = (t19 * t2 + 0.3553852445208161) * t2 - 0.010670303727616643
    t21 = (t20 * t2 - 0.3406160099339881) * t2 + 0.5043538260634604
    return 1.0 / t1 * ((t21 * t2 - 0.48985133993002244) * t2 + 1.11255089975787)


def max_variance_block(n: Any) -> Any:
    n = checked(n, 1.0, 1e+15, "n", "integer in [1, 1e15]", whole=True)
    t1 = np.log(n) + 2.0
    t2 = np.log(t1) * 0.6875 - 1.4765625
    t3 = (-0.00018102031721251648 * t2 + 0.00012011469326451777) * t2
    t4 = (t3 + 0.0018796558220652957) * t2 - 0.0012706532235359053
    t5 = (t4 * t2 - 0.009070698371345403) * t2 + 0.006222662445588569
    t6 = (t5 * t2 + 0.027021786481362334) * t2 - 0.018574765475075413
    t7 = (t6 * t2 - 0.05576902273172499) * t2 + 0.037082660974791765
    t8 = (t7 * t2 + 0.08534057212165287) * t2 - 0.04967209936719573
    t9 = (t8 * t2 - 0.10318895503298878) * t2 + 0.03710419653530773
    t10 = (t9 * t2 + 0.1092715796228317) * t2 + 0.011855695937930049
    t11 = (t10 * t2 - 0.11989010167978052) * t2 - 0.08647963598682053
    t12 = (t11 * t2 + 0.1522345036719979) * t2 + 0.15527333501079915
    t13 = (t12 * t2 - 0.20395724711336496) * t2 - 0.183032830182613
    t14 = (t13 * t2 + 0.24666553080556367) * t2 + 0.15364104530821557
    t15 = (t14 * t2 - 0.2387995459808019) * t2 - 0.08783961088512106
    t16 = (t15 * t2 + 0.15277459758842382) * t2 + 0.04651216073223233
    t17 = (t16 * t2 - 0.010685066639973576) * t2 - 0.10397011615401425
    t18 = (t17 * t2 - 0.08372915287565438) * t2 + 0.26660883607137426
    t19 = (t18 * t2 - 0.029618257014971863) * t2 - 0.3446116166592182
    t20 = (t19 * t2 + 0.3553852445208161) * t2 - 0.010670303727616643
    t21 = (t20 * t2 - 0.3406160099339881) * t2 + 0.5043538260634604
    return 1.0 / t1 * ((t21 * t2 - 0.48985133993002244) * t2 + 1.11255089975787)


def mu2() -> Any:
    """The expected maximum for n = 2 to 5

    mu2() = 1/sqrt(pi)
    """
    return 0.5641895835477563


def mu3() -> Any:
    """The expected maximum for n = 2 to 5

    mu3() = 3/(2*sqrt(pi))
    """
    return 0.8462843753216345


def mu4() -> Any:
    """The expected maximum for n = 2 to 5

    mu4() = 6*atan(sqrt(2))/pi^(3/2)
    """
    return 1.029375373003964


def mu5() -> Any:
    """The expected maximum for n = 2 to 5

    mu5() = 5*(6*atan(sqrt(2)) - pi)/(2*pi^(3/2))
    """
    return 1.1629644736405196


def noiseless_winner_mean(mean: Any, sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 2: the mean fitness of tournament winners.

    noiseless_winner_mean(mean, sd, intensity) = mean + intensity*sd
    Domain: mean in [-1e100, 1e100], sd in [0, 1e100], intensity in [1e-06, 100]
    Measured error: at most 1.0e-13 (relative) at 1,500 points
    """
    return evaluate(noiseless_winner_mean_scalar, noiseless_winner_mean_block, mean, sd, intensity)


def noiseless_winner_mean_scalar(mean: float, sd: float, intensity: float) -> float:
    if not (mean >= -1e+100 and mean <= 1e+100):
        return math.nan
    if not (sd >= 0.0 and sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    return mean + intensity * sd


def noiseless_winner_mean_block(mean: Any, sd: Any, intensity: Any) -> Any:
    mean = checked(mean, -1e+100, 1e+100, "mean", "in [-1e100, 1e100]")
    sd = checked(sd, 0.0, 1e+100, "sd", "in [0, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    return mean + intensity * sd


def gain(sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 3: the gain in mean fitness from one selection.

    gain(sd, intensity) = intensity*sd
    Domain: sd in [0, 1e100], intensity in [1e-06, 100]
    Measured error: at most 0.0e+00 (relative) at 1,478 points
    """
    return evaluate(gain_scalar, gain_block, sd, intensity)


def gain_scalar(sd: float, intensity: float) -> float:
    if not (sd >= 0.0 and sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    return intensity * sd


def gain_block(sd: Any, intensity: Any) -> Any:
    sd = checked(sd, 0.0, 1e+100, "sd", "in [0, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    return intensity * sd


def winner_mean(mean: Any, sd: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 5: the mean true fitness of the winners of noisy tournaments.

    winner_mean(mean, sd, noise_sd, intensity) = mean + intensity*sd^2/sqrt(sd^2 + noise_sd^2)
    Domain: mean in [-1e100, 1e100], sd in [0, 1e100], noise_sd in [0, 1e100], intensity in
        [1e-06, 100]
    Computed as: mean + intensity*sd*Piecewise((0, sd = 0), (sd/hypot(sd, noise_sd), sd <
        1e-100), (sd/sqrt(sd^2 + noise_sd^2), True))
    Measured error: at most 1.1e-15 (relative) at 1,998 points
    """
    return evaluate(winner_mean_scalar, winner_mean_block, mean, sd, noise_sd, intensity)


def winner_mean_scalar(mean: float, sd: float, noise_sd: float, intensity: float) -> float:
    if not (mean >= -1e+100 and mean <= 1e+100):
        return math.nan
    if not (sd >= 0.0 and sd <= 1e+100):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    if sd == 0.0:
        t1 = 0.0
    else:
        if sd < 1e-100:
            t2 = sd / math.hypot(sd, noise_sd)
        else:
            t2 = sd / math.sqrt(sd * sd + noise_sd * noise_sd)
        t1 = t2
    return mean + intensity * sd * t1


def winner_mean_block(mean: Any, sd: Any, noise_sd: Any, intensity: Any) -> Any:
    mean = checked(mean, -1e+100, 1e+100, "mean", "in [-1e100, 1e100]")
    sd = checked(sd, 0.0, 1e+100, "sd", "in [0, 1e100]")
    noise_sd = checked(noise_sd, 0.0, 1e+100, "noise_sd", "in [0, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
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
    Measured error: at most 3.6e-16 (relative) at 1,874 points
    """
    return evaluate(proportion_rate_scalar, proportion_rate_block, p, length, noise_sd, intensity)


def proportion_rate_scalar(p: float, length: float, noise_sd: float, intensity: float) -> float:
    if not (p >= 0.0 and p <= 1.0):
        return math.nan
    if not (length >= 1.0 and length <= 1e+15):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    t1 = p * (1.0 - p)
    if t1 == 0.0:
        t2 = 0.0
    else:
        t3 = t1 / math.sqrt(noise_sd * noise_sd + length * t1) * intensity
        t2 = t3
    return t2


def proportion_rate_block(p: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    p = checked(p, 0.0, 1.0, "p", "in [0, 1]")
    length = checked(length, 1.0, 1e+15, "length", "in [1, 1e15]")
    noise_sd = checked(noise_sd, 0.0, 1e+100, "noise_sd", "in [0, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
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
    Measured error: at most 3.0e-16 (relative) at 1,486 points
    """
    return evaluate(convergence_time_scalar, convergence_time_block, length, intensity)


def convergence_time_scalar(length: float, intensity: float) -> float:
    if not (length >= 1.0 and length <= 1e+15):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    return 3.141592653589793 * math.sqrt(length) / (2.0 * intensity)


def convergence_time_block(length: Any, intensity: Any) -> Any:
    length = checked(length, 1.0, 1e+15, "length", "in [1, 1e15]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    return 3.141592653589793 * np.sqrt(length) / (2.0 * intensity)


def noiseless_proportion(t: Any, length: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 7: the proportion after t generations without noise.

    noiseless_proportion(t, length, intensity) = sin(intensity*Min(t,
        pi*sqrt(length)/(2*intensity))/sqrt(length))/2 + 1/2
    Domain: t >= 0, length in [1, 1e15], intensity in [1e-06, 100]
    Measured error: at most 2.1e-16 (relative) at 1,499 points
    Unbounded, and tried at sizes from 1e-30 to 1e+30: t
    """
    return evaluate(noiseless_proportion_scalar, noiseless_proportion_block, t, length, intensity)


def noiseless_proportion_scalar(t: float, length: float, intensity: float) -> float:
    if not (t >= 0.0):
        return math.nan
    if not (length >= 1.0 and length <= 1e+15):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    t1 = math.sqrt(length)
    t2 = intensity * min(t, 3.141592653589793 * t1 / (2.0 * intensity))
    return 0.5 * math.sin(t2 / t1) + 0.5


def noiseless_proportion_block(t: Any, length: Any, intensity: Any) -> Any:
    t = checked(t, 0.0, math.inf, "t", ">= 0")
    length = checked(length, 1.0, 1e+15, "length", "in [1, 1e15]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = np.minimum(t, 3.141592653589793 * t1 / (2.0 * intensity))
    return 0.5 * np.sin(intensity * t2 / t1) + 0.5


def noiseless_time(p: Any, length: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 8 without noise.

    noiseless_time(p, length, intensity) = sqrt(length)*asin(2*p - 1)/intensity
    Domain: p in [0, 1], length in [1, 1e15], intensity in [1e-06, 100]
    Computed as: sqrt(length)*atan((2*p - 1)/sqrt((2 - 2*p)*(2*p)))/intensity
    Measured error: at most 3.9e-16 (relative) at 2,125 points
    """
    return evaluate(noiseless_time_scalar, noiseless_time_block, p, length, intensity)


def noiseless_time_scalar(p: float, length: float, intensity: float) -> float:
    if not (p >= 0.0 and p <= 1.0):
        return math.nan
    if not (length >= 1.0 and length <= 1e+15):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    t1 = 2.0 * p
    t2 = math.sqrt(length) * math.atan((t1 - 1.0) / math.sqrt((2.0 - t1) * t1))
    return t2 / intensity


def noiseless_time_block(p: Any, length: Any, intensity: Any) -> Any:
    p = checked(p, 0.0, 1.0, "p", "in [0, 1]")
    length = checked(length, 1.0, 1e+15, "length", "in [1, 1e15]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    t1 = 2.0 * p
    t2 = np.sqrt(length) * np.arctan((t1 - 1.0) / np.sqrt((2.0 - t1) * t1))
    return t2 / intensity


def time_to_proportion(p: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 8: generations for the proportion to go from 1/2 to p.

    time_to_proportion(p, length, noise_sd, intensity) = (sqrt(length)*asin(sqrt(length)*(2*p -
        1)/sqrt(length + 4*noise_sd^2)) + noise_sd*log(p*(length + 2*noise_sd^2 +
        2*noise_sd*sqrt(length*p + noise_sd^2 - length*p^2) - length*p)/((1 - p)*(length*p +
        2*noise_sd^2 + 2*noise_sd*sqrt(length*p + noise_sd^2 - length*p^2)))))/intensity
    Domain: p in [0, 1], length in [1, 1e15], noise_sd in [0, 1e100], intensity in [1e-06, 100]
    Computed as: (sqrt(length)*atan(sqrt(length)*(p - 1/2)/sqrt(noise_sd^2 + length*(p*(1 -
        p)))) + Piecewise((0, noise_sd = 0), (sign(p - 1/2)*noise_sd*log1p(2*noise_sd*Abs(p -
        1/2)*(sqrt(noise_sd^2 + length*(p*(1 - p))) + 2*noise_sd*Abs(p - 1/2))/(p*(1 -
        p)*(length/2 + 2*noise_sd^2))), True)))/intensity
    Measured error: at most 4.8e-16 (relative) at 1,883 points
    """
    return evaluate(time_to_proportion_scalar, time_to_proportion_block, p, length, noise_sd, intensity)


def time_to_proportion_scalar(p: float, length: float, noise_sd: float, intensity: float) -> float:
    if not (p >= 0.0 and p <= 1.0):
        return math.nan
    if not (length >= 1.0 and length <= 1e+15):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    t1 = math.sqrt(length)
    t2 = p - 0.5
    t3 = noise_sd * noise_sd
    t4 = p * (1.0 - p)
    t5 = math.sqrt(t3 + length * t4)
    if noise_sd == 0.0:
        t6 = 0.0
    else:
        t7 = 2.0 * noise_sd * abs(t2)
        t8 = math.log1p(t7 * (t5 + t7) / (t4 * (0.5 * length + 2.0 * t3)))
        t6 = math.copysign(t2 != 0, t2) * noise_sd * t8
    return (t1 * math.atan(t1 * t2 / t5) + t6) / intensity


def time_to_proportion_block(p: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    p = checked(p, 0.0, 1.0, "p", "in [0, 1]")
    length = checked(length, 1.0, 1e+15, "length", "in [1, 1e15]")
    noise_sd = checked(noise_sd, 0.0, 1e+100, "noise_sd", "in [0, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = p - 0.5
    t3 = noise_sd * noise_sd
    t4 = p * (1.0 - p)
    t5 = np.sqrt(t3 + length * t4)
    t6 = 2.0 * noise_sd * abs(t2)
    t7 = _log1p(t6 * (t5 + t6) / (t4 * (0.5 * length + 2.0 * t3)))
    t8 = np.sign(t2) * noise_sd * t7
    t9 = noise_sd == 0.0
    if np.count_nonzero(t9):
        t8 = np.where(t9, 0.0, t8)
    return (t1 * np.arctan(t1 * t2 / t5) + t8) / intensity


def time_between(p: Any, initial_proportion: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 8 from any start: generations from initial_proportion to p.

    time_between(p, initial_proportion, length, noise_sd, intensity) =
        (sqrt(length)*asin(sqrt(length)*(2*p - 1)/sqrt(length + 4*noise_sd^2)) +
        noise_sd*log(p*(length + 2*noise_sd^2 + 2*noise_sd*sqrt(length*p + noise_sd^2 -
        length*p^2) - length*p)/((1 - p)*(length*p + 2*noise_sd^2 + 2*noise_sd*sqrt(length*p +
        noise_sd^2 - length*p^2)))))/intensity -
        (sqrt(length)*asin(sqrt(length)*(2*initial_proportion - 1)/sqrt(length + 4*noise_sd^2))
        + noise_sd*log(initial_proportion*(length + 2*noise_sd^2 +
        2*noise_sd*sqrt(length*initial_proportion + noise_sd^2 - length*initial_proportion^2) -
        length*initial_proportion)/((1 - initial_proportion)*(length*initial_proportion +
        2*noise_sd^2 + 2*noise_sd*sqrt(length*initial_proportion + noise_sd^2 -
        length*initial_proportion^2)))))/intensity
    Domain: p in [0, 1], initial_proportion in [1e-100, 1), length in [1, 1e15], noise_sd in [0,
        1e100], intensity in [1e-06, 100]
    Computed as: the longer form below, which the kernel proved equal
    Measured error: at most 5.7e-16 (relative) at 2,763 points
    """
    return evaluate(time_between_scalar, time_between_block, p, initial_proportion, length, noise_sd, intensity)


def time_between_scalar(p: float, initial_proportion: float, length: float, noise_sd: float, intensity: float) -> float:
    if not (p >= 0.0 and p <= 1.0):
        return math.nan
    if not (initial_proportion >= 1e-100 and initial_proportion < 1.0):
        return math.nan
    if not (length >= 1.0 and length <= 1e+15):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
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


def time_between_block(p: Any, initial_proportion: Any, length: Any, noise_sd: Any, intensity: Any) -> Any:
    p = checked(p, 0.0, 1.0, "p", "in [0, 1]")
    initial_proportion = checked(initial_proportion, 1e-100, 0.9999999999999999, "initial_proportion", "in [1e-100, 1)")
    length = checked(length, 1.0, 1e+15, "length", "in [1, 1e15]")
    noise_sd = checked(noise_sd, 0.0, 1e+100, "noise_sd", "in [0, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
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
    t15 = _log1p(t14 * t2 / t4 / initial_proportion)
    t16 = p < initial_proportion
    if np.count_nonzero(t16):
        t17 = (length * initial_proportion / t12 + t9) * (length * t4 / t13 + t9)
        t15 = np.where(t16, -_log1p(t11 / t17 * (initial_proportion - p) / t6 / p), t15)
    t18 = t15
    t19 = noise_sd == 0.0
    if np.count_nonzero(t19):
        t18 = np.where(t19, 0.0, t18)
    return (t1 * (2.0 * np.arctan(t1 * t2 / t8)) + noise_sd * t18) / intensity


def order_density(x: Any, i: Any, n: Any) -> Any:
    """The density at x of the ith lowest of n standard normal values.

    order_density(x, i, n) = i*(1 - Phi(x))^(n - i)*phi(x)*Phi(x)^(i -
        1)*factorial(n)/(factorial(i)*factorial(n - i))
    Domain: i integer in [1, 1000], n integer in [1, 1000], i <= n
    Computed as: n/sqrt(2*pi)*exp(logbinomial(n - 1, i - 1) - x^2/2 + (n - 1 - Piecewise((i - 1,
        x < 0), (n - i, True)))*log1p(-erfc(Abs(x)/sqrt(2))/2) + Piecewise((0, Piecewise((i - 1,
        x < 0), (n - i, True)) = 0), (Piecewise((i - 1, x < 0), (n - i,
        True))*log(erfc(Abs(x)/sqrt(2))/2), True)))
    Measured error: at most 2.1e-13 (relative) at 1,282 points
    Unbounded, and tried at sizes from 1e-30 to 1e+30: x
    At 50 more points no true value was found.
    """
    return evaluate(order_density_scalar, order_density_block, x, i, n)


def order_density_scalar(x: float, i: float, n: float) -> float:
    if not (i >= 1.0 and i <= 1000.0 and float(math.floor(i)) == i):
        return math.nan
    if not (n >= 1.0 and n <= 1000.0 and float(math.floor(n)) == n):
        return math.nan
    if not (i <= n):
        return math.nan
    t1 = n - 1.0
    t2 = i - 1.0
    t3 = t2 + 1.0
    t4 = t1 - t2 + 1.0
    t5 = min(t3, t4)
    t6 = t3 + t4
    t7 = (t5 - 0.5) * math.log(t5 / t6) + (max(t3, t4) - 0.5) * math.log1p(-t5 / t6)
    if t3 < 8.0:
        t9 = math.lgamma(t3) - ((t3 - 0.5) * math.log(t3) - t3 + 0.9189385332046728)
        t8 = t9
    else:
        t10 = 1.0 / (t3 * t3)
        t11 = (0.17964437236883057 * t10 - 0.029550653594771242) * t10 + 0.00641025641025641
        t12 = (t11 * t10 - 0.0019175269175269176) * t10 + 0.0008417508417508417
        t13 = (t12 * t10 - 0.0005952380952380953) * t10 + 0.0007936507936507937
        t14 = (t13 * t10 - 0.002777777777777778) * t10 + 0.08333333333333333
        t8 = t14 / t3
    if t4 < 8.0:
        t16 = math.lgamma(t4) - ((t4 - 0.5) * math.log(t4) - t4 + 0.9189385332046728)
        t15 = t16
    else:
        t17 = 1.0 / (t4 * t4)
        t18 = (0.17964437236883057 * t17 - 0.029550653594771242) * t17 + 0.00641025641025641
        t19 = (t18 * t17 - 0.0019175269175269176) * t17 + 0.0008417508417508417
        t20 = (t19 * t17 - 0.0005952380952380953) * t17 + 0.0007936507936507937
        t21 = (t20 * t17 - 0.002777777777777778) * t17 + 0.08333333333333333
        t15 = t21 / t4
    if t6 < 8.0:
        t23 = math.lgamma(t6) - ((t6 - 0.5) * math.log(t6) - t6 + 0.9189385332046728)
        t22 = t23
    else:
        t24 = 1.0 / (t6 * t6)
        t25 = (0.17964437236883057 * t24 - 0.029550653594771242) * t24 + 0.00641025641025641
        t26 = (t25 * t24 - 0.0019175269175269176) * t24 + 0.0008417508417508417
        t27 = (t26 * t24 - 0.0005952380952380953) * t24 + 0.0007936507936507937
        t28 = (t27 * t24 - 0.002777777777777778) * t24 + 0.08333333333333333
        t22 = t28 / t6
    t29 = t7 + 0.5 * math.log(6.283185307179586 / t6) + (t8 + t15 - t22)
    if x < 0.0:
        t30 = t2
    else:
        t30 = n - i
    t31 = 0.5 * math.erfc(abs(x) / 1.4142135623730951)
    t32 = -math.log1p(t1) - t29 - 0.5 * (x * x) + (t1 - t30) * math.log1p(-t31)
    if t30 == 0.0:
        t33 = 0.0
    else:
        t33 = t30 * math.log(t31)
    return n / 2.5066282746310007 * math.exp(t32 + t33)


def order_density_block(x: Any, i: Any, n: Any) -> Any:
    from scipy import special

    x = x.astype(float, copy=False)
    i = checked(i, 1.0, 1000.0, "i", "integer in [1, 1000]", whole=True)
    n = checked(n, 1.0, 1000.0, "n", "integer in [1, 1000]", whole=True)
    require(i <= n, "i <= n", i=i, n=n)
    t1 = n - 1.0
    t2 = i - 1.0
    t3 = t2 + 1.0
    t4 = t1 - t2 + 1.0
    t5 = np.minimum(t3, t4)
    t6 = t3 + t4
    t7 = (t5 - 0.5) * np.log(t5 / t6) + (np.maximum(t3, t4) - 0.5) * _log1p(-t5 / t6)
    t8 = 1.0 / (t3 * t3)
    t9 = (0.17964437236883057 * t8 - 0.029550653594771242) * t8 + 0.00641025641025641
    t10 = (t9 * t8 - 0.0019175269175269176) * t8 + 0.0008417508417508417
    t11 = (t10 * t8 - 0.0005952380952380953) * t8 + 0.0007936507936507937
    t12 = (t11 * t8 - 0.002777777777777778) * t8 + 0.08333333333333333
    t13 = t12 / t3
    t14 = t3 < 8.0
    if np.count_nonzero(t14):
        t15 = special.gammaln(t3) - ((t3 - 0.5) * np.log(t3) - t3 + 0.9189385332046728)
        t13 = np.where(t14, t15, t13)
    t16 = 1.0 / (t4 * t4)
    t17 = (0.17964437236883057 * t16 - 0.029550653594771242) * t16 + 0.00641025641025641
    t18 = (t17 * t16 - 0.0019175269175269176) * t16 + 0.0008417508417508417
    t19 = (t18 * t16 - 0.0005952380952380953) * t16 + 0.0007936507936507937
    t20 = (t19 * t16 - 0.002777777777777778) * t16 + 0.08333333333333333
    t21 = t20 / t4
    t22 = t4 < 8.0
    if np.count_nonzero(t22):
        t23 = special.gammaln(t4) - ((t4 - 0.5) * np.log(t4) - t4 + 0.9189385332046728)
        t21 = np.where(t22, t23, t21)
    t24 = 1.0 / (t6 * t6)
    t25 = (0.17964437236883057 * t24 - 0.029550653594771242) * t24 + 0.00641025641025641
    t26 = (t25 * t24 - 0.0019175269175269176) * t24 + 0.0008417508417508417
    t27 = (t26 * t24 - 0.0005952380952380953) * t24 + 0.0007936507936507937
    t28 = (t27 * t24 - 0.002777777777777778) * t24 + 0.08333333333333333
    t29 = t28 / t6
    t30 = t6 < 8.0
    if np.count_nonzero(t30):
        t31 = special.gammaln(t6) - ((t6 - 0.5) * np.log(t6) - t6 + 0.9189385332046728)
        t29 = np.where(t30, t31, t29)
    t32 = t7 + 0.5 * np.log(6.283185307179586 / t6) + (t13 + t21 - t29)
    t33 = n - i
    t34 = x < 0.0
    if np.count_nonzero(t34):
        t33 = np.where(t34, t2, t33)
    t35 = 0.5 * special.erfc(abs(x) / 1.4142135623730951)
    t36 = -_log1p(t1) - t32 - 0.5 * (x * x) + (t1 - t33) * _log1p(-t35)
    t37 = t33 * np.log(t35)
    t38 = t33 == 0.0
    if np.count_nonzero(t38):
        t37 = np.where(t38, 0.0, t37)
    return n / 2.5066282746310007 * np.exp(t36 + t37)


def expected_fitness(observed: Any, mean: Any, sd: Any, noise_sd: Any) -> Any:
    """Miller and Goldberg, equation 4: the true fitness to expect, given a noisy one.

    expected_fitness(observed, mean, sd, noise_sd) = (mean*noise_sd^2 + sd^2*observed)/(sd^2 +
        noise_sd^2)
    Domain: observed in [-1e100, 1e100], mean in [-1e100, 1e100], sd in [1e-50, 1e100], noise_sd
        in [0, 1e100]
    Measured error: above 1e-12 (relative) at 128 of 8,657 points, reaching 1e-01 at observed =
        -1.856495461899206e+99, mean = 1.856495461899206e+99, sd = 1e+100, noise_sd =
        9.999999999999994e+99; at each, an argument's last bit matters about as much
    """
    return evaluate(expected_fitness_scalar, expected_fitness_block, observed, mean, sd, noise_sd)


def expected_fitness_scalar(observed: float, mean: float, sd: float, noise_sd: float) -> float:
    if not (observed >= -1e+100 and observed <= 1e+100):
        return math.nan
    if not (mean >= -1e+100 and mean <= 1e+100):
        return math.nan
    if not (sd >= 1e-50 and sd <= 1e+100):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+100):
        return math.nan
    t1 = noise_sd * noise_sd
    t2 = sd * sd
    return (mean * t1 + t2 * observed) / (t2 + t1)


def expected_fitness_block(observed: Any, mean: Any, sd: Any, noise_sd: Any) -> Any:
    observed = checked(observed, -1e+100, 1e+100, "observed", "in [-1e100, 1e100]")
    mean = checked(mean, -1e+100, 1e+100, "mean", "in [-1e100, 1e100]")
    sd = checked(sd, 1e-50, 1e+100, "sd", "in [1e-50, 1e100]")
    noise_sd = checked(noise_sd, 0.0, 1e+100, "noise_sd", "in [0, 1e100]")
    t1 = noise_sd * noise_sd
    t2 = sd * sd
    return (mean * t1 + t2 * observed) / (t2 + t1)


def noisy_convergence_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 10: generations to reach p = 1 - 1/length under noise.

    noisy_convergence_time(length, noise_sd, intensity) =
        (sqrt(length)*atan(sqrt(length)/(2*noise_sd)) + noise_sd*log(4*noise_sd^2*(length -
        1)/(length + 4*noise_sd^2)))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Computed as: (sqrt(length)*atan(sqrt(length)/(2*noise_sd)) + noise_sd*(log(length*(1 -
        1/length)) - log1p(length/(4*noise_sd^2))))/intensity
    Measured error: at most 3.2e-13 (relative) at 2,418 points
    """
    return evaluate(noisy_convergence_time_scalar, noisy_convergence_time_block, length, noise_sd, intensity)


def noisy_convergence_time_scalar(length: float, noise_sd: float, intensity: float) -> float:
    if not (length >= 2.0 and length <= 1e+15):
        return math.nan
    if not (noise_sd >= 1e-100 and noise_sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    t1 = math.sqrt(length)
    t2 = math.log(length * (1.0 - 1.0 / length)) - math.log1p(length / (4.0 * (noise_sd * noise_sd)))
    return (t1 * math.atan(t1 / (2.0 * noise_sd)) + noise_sd * t2) / intensity


def noisy_convergence_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    length = checked(length, 2.0, 1e+15, "length", "in [2, 1e15]")
    noise_sd = checked(noise_sd, 1e-100, 1e+100, "noise_sd", "in [1e-100, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = np.log(length * (1.0 - 1.0 / length)) - _log1p(length / (4.0 * (noise_sd * noise_sd)))
    return (t1 * np.arctan(t1 / (2.0 * noise_sd)) + noise_sd * t2) / intensity


def small_noise_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 11: equation 10 for little noise.

    small_noise_time(length, noise_sd, intensity) =
        (sqrt(length)*atan(sqrt(length)/(2*noise_sd)) + noise_sd*log(4*noise_sd^2))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Measured error: at most 3.2e-16 (relative) at 1,500 points
    """
    return evaluate(small_noise_time_scalar, small_noise_time_block, length, noise_sd, intensity)


def small_noise_time_scalar(length: float, noise_sd: float, intensity: float) -> float:
    if not (length >= 2.0 and length <= 1e+15):
        return math.nan
    if not (noise_sd >= 1e-100 and noise_sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    t1 = math.sqrt(length)
    t2 = t1 * math.atan(t1 / (2.0 * noise_sd)) + noise_sd * math.log(4.0 * (noise_sd * noise_sd))
    return t2 / intensity


def small_noise_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    length = checked(length, 2.0, 1e+15, "length", "in [2, 1e15]")
    noise_sd = checked(noise_sd, 1e-100, 1e+100, "noise_sd", "in [1e-100, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = t1 * np.arctan(t1 / (2.0 * noise_sd)) + noise_sd * np.log(4.0 * (noise_sd * noise_sd))
    return t2 / intensity


def medium_noise_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 12: equation 10 for noise_sd near sqrt(length)/2.

    medium_noise_time(length, noise_sd, intensity) =
        (sqrt(length)*atan(sqrt(length)/(2*noise_sd)) + noise_sd*log(2*noise_sd^2))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Measured error: at most 4.0e-16 (relative) at 1,500 points
    """
    return evaluate(medium_noise_time_scalar, medium_noise_time_block, length, noise_sd, intensity)


def medium_noise_time_scalar(length: float, noise_sd: float, intensity: float) -> float:
    if not (length >= 2.0 and length <= 1e+15):
        return math.nan
    if not (noise_sd >= 1e-100 and noise_sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    t1 = math.sqrt(length)
    t2 = t1 * math.atan(t1 / (2.0 * noise_sd)) + noise_sd * math.log(2.0 * (noise_sd * noise_sd))
    return t2 / intensity


def medium_noise_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    length = checked(length, 2.0, 1e+15, "length", "in [2, 1e15]")
    noise_sd = checked(noise_sd, 1e-100, 1e+100, "noise_sd", "in [1e-100, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    t1 = np.sqrt(length)
    t2 = t1 * np.arctan(t1 / (2.0 * noise_sd)) + noise_sd * np.log(2.0 * (noise_sd * noise_sd))
    return t2 / intensity


def large_noise_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 13 as printed: equation 10 for much noise.

    large_noise_time(length, noise_sd, intensity) = (length/(2*noise_sd) + noise_sd*log(length -
        1))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Measured error: at most 2.7e-16 (relative) at 1,500 points
    """
    return evaluate(large_noise_time_scalar, large_noise_time_block, length, noise_sd, intensity)


def large_noise_time_scalar(length: float, noise_sd: float, intensity: float) -> float:
    if not (length >= 2.0 and length <= 1e+15):
        return math.nan
    if not (noise_sd >= 1e-100 and noise_sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    t1 = length / (2.0 * noise_sd) + noise_sd * math.log(length - 1.0)
    return t1 / intensity


def large_noise_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    length = checked(length, 2.0, 1e+15, "length", "in [2, 1e15]")
    noise_sd = checked(noise_sd, 1e-100, 1e+100, "noise_sd", "in [1e-100, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    t1 = length / (2.0 * noise_sd) + noise_sd * np.log(length - 1.0)
    return t1 / intensity


def mended_large_noise_time(length: Any, noise_sd: Any, intensity: Any) -> Any:
    """Miller and Goldberg, equation 13 with the term that the paper drops.

    mended_large_noise_time(length, noise_sd, intensity) = (length/(4*noise_sd) +
        noise_sd*log(length - 1))/intensity
    Domain: length in [2, 1e15], noise_sd in [1e-100, 1e100], intensity in [1e-06, 100]
    Measured error: at most 3.4e-16 (relative) at 1,499 points
    """
    return evaluate(mended_large_noise_time_scalar, mended_large_noise_time_block, length, noise_sd, intensity)


def mended_large_noise_time_scalar(length: float, noise_sd: float, intensity: float) -> float:
    if not (length >= 2.0 and length <= 1e+15):
        return math.nan
    if not (noise_sd >= 1e-100 and noise_sd <= 1e+100):
        return math.nan
    if not (intensity >= 1e-06 and intensity <= 100.0):
        return math.nan
    t1 = length / (4.0 * noise_sd) + noise_sd * math.log(length - 1.0)
    return t1 / intensity


def mended_large_noise_time_block(length: Any, noise_sd: Any, intensity: Any) -> Any:
    length = checked(length, 2.0, 1e+15, "length", "in [2, 1e15]")
    noise_sd = checked(noise_sd, 1e-100, 1e+100, "noise_sd", "in [1e-100, 1e100]")
    intensity = checked(intensity, 1e-06, 100.0, "intensity", "in [1e-06, 100]")
    t1 = length / (4.0 * noise_sd) + noise_sd * np.log(length - 1.0)
    return t1 / intensity


def decision_probability(partitions: Any, signal: Any, block_sd: Any, noise_sd: Any) -> Any:
    """Konfršt, equation 2 with added noise: the chance that the best building block wins a
        contest.

    decision_probability(partitions, signal, block_sd, noise_sd) =
        Phi(signal/(sqrt(2)*sqrt((partitions - 1)*block_sd^2 + noise_sd^2)))
    Domain: partitions in [2, 1e15], signal in [1e-50, 1e50], block_sd in [1e-50, 1e50],
        noise_sd in [0, 1e50]
    Measured error: at most 2.2e-16 (relative) at 1,500 points
    """
    return evaluate(decision_probability_scalar, decision_probability_block, partitions, signal, block_sd, noise_sd)


def decision_probability_scalar(partitions: float, signal: float, block_sd: float, noise_sd: float) -> float:
    if not (partitions >= 2.0 and partitions <= 1e+15):
        return math.nan
    if not (signal >= 1e-50 and signal <= 1e+50):
        return math.nan
    if not (block_sd >= 1e-50 and block_sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    t1 = (partitions - 1.0) * (block_sd * block_sd) + noise_sd * noise_sd
    t2 = -(signal / (1.4142135623730951 * math.sqrt(t1))) / 1.4142135623730951
    return 0.5 * math.erfc(t2)


def decision_probability_block(partitions: Any, signal: Any, block_sd: Any, noise_sd: Any) -> Any:
    from scipy import special

    partitions = checked(partitions, 2.0, 1e+15, "partitions", "in [2, 1e15]")
    signal = checked(signal, 1e-50, 1e+50, "signal", "in [1e-50, 1e50]")
    block_sd = checked(block_sd, 1e-50, 1e+50, "block_sd", "in [1e-50, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    t1 = (partitions - 1.0) * (block_sd * block_sd) + noise_sd * noise_sd
    t2 = -(signal / (1.4142135623730951 * np.sqrt(t1))) / 1.4142135623730951
    return 0.5 * special.erfc(t2)


def noiseless_decision_probability(partitions: Any, signal: Any, block_sd: Any) -> Any:
    """Konfršt, equation 2.

    noiseless_decision_probability(partitions, signal, block_sd) =
        Phi(signal/(sqrt(2)*sqrt(partitions - 1)*block_sd))
    Domain: partitions in [2, 1e15], signal in [1e-50, 1e50], block_sd in [1e-50, 1e50]
    Measured error: at most 2.1e-16 (relative) at 1,500 points
    """
    return evaluate(noiseless_decision_probability_scalar, noiseless_decision_probability_block, partitions, signal, block_sd)


def noiseless_decision_probability_scalar(partitions: float, signal: float, block_sd: float) -> float:
    if not (partitions >= 2.0 and partitions <= 1e+15):
        return math.nan
    if not (signal >= 1e-50 and signal <= 1e+50):
        return math.nan
    if not (block_sd >= 1e-50 and block_sd <= 1e+50):
        return math.nan
    t1 = 1.4142135623730951 * math.sqrt(partitions - 1.0) * block_sd
    return 0.5 * math.erfc(-(signal / t1) / 1.4142135623730951)


def noiseless_decision_probability_block(partitions: Any, signal: Any, block_sd: Any) -> Any:
    from scipy import special

    partitions = checked(partitions, 2.0, 1e+15, "partitions", "in [2, 1e15]")
    signal = checked(signal, 1e-50, 1e+50, "signal", "in [1e-50, 1e50]")
    block_sd = checked(block_sd, 1e-50, 1e+50, "block_sd", "in [1e-50, 1e50]")
    t1 = 1.4142135623730951 * np.sqrt(partitions - 1.0) * block_sd
    return 0.5 * special.erfc(-(signal / t1) / 1.4142135623730951)


def conservative_population(deviate_squared: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any, noise_ratio: Any) -> Any:
    """Konfršt, equation 3: the population that decides well in one generation.

    conservative_population(deviate_squared, partitions, block_size, signal, block_sd,
        noise_ratio) = 2^(block_size + 1)*deviate_squared*(partitions -
        1)*block_sd^2*(noise_ratio^2 + 1)/signal^2
    Domain: deviate_squared in [1e-50, 1e50], partitions in [2, 1e15], block_size integer in [1,
        100], signal in [1e-50, 1e50], block_sd in [1e-50, 1e50], noise_ratio in [0, 1e50]
    Measured error: at most 4.3e-16 (relative) at 1,500 points
    """
    return evaluate(conservative_population_scalar, conservative_population_block, deviate_squared, partitions, block_size, signal, block_sd, noise_ratio)


def conservative_population_scalar(deviate_squared: float, partitions: float, block_size: float, signal: float, block_sd: float, noise_ratio: float) -> float:
    if not (deviate_squared >= 1e-50 and deviate_squared <= 1e+50):
        return math.nan
    if not (partitions >= 2.0 and partitions <= 1e+15):
        return math.nan
    if not (block_size >= 1.0 and block_size <= 100.0 and float(math.floor(block_size)) == block_size):
        return math.nan
    if not (signal >= 1e-50 and signal <= 1e+50):
        return math.nan
    if not (block_sd >= 1e-50 and block_sd <= 1e+50):
        return math.nan
    if not (noise_ratio >= 0.0 and noise_ratio <= 1e+50):
        return math.nan
    t1 = math.exp2(block_size + 1.0) * deviate_squared * (partitions - 1.0)
    t2 = t1 * (block_sd * block_sd) * (noise_ratio * noise_ratio + 1.0)
    return t2 / (signal * signal)


def conservative_population_block(deviate_squared: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any, noise_ratio: Any) -> Any:
    deviate_squared = checked(deviate_squared, 1e-50, 1e+50, "deviate_squared", "in [1e-50, 1e50]")
    partitions = checked(partitions, 2.0, 1e+15, "partitions", "in [2, 1e15]")
    block_size = checked(block_size, 1.0, 100.0, "block_size", "integer in [1, 100]", whole=True)
    signal = checked(signal, 1e-50, 1e+50, "signal", "in [1e-50, 1e50]")
    block_sd = checked(block_sd, 1e-50, 1e+50, "block_sd", "in [1e-50, 1e50]")
    noise_ratio = checked(noise_ratio, 0.0, 1e+50, "noise_ratio", "in [0, 1e50]")
    t1 = np.exp2(block_size + 1.0) * deviate_squared * (partitions - 1.0)
    t2 = t1 * (block_sd * block_sd) * (noise_ratio * noise_ratio + 1.0)
    return t2 / (signal * signal)


def onemax_population(sd: Any, noise_sd: Any) -> Any:
    """Miller and Goldberg's population for OneMax, a case of Konfršt's equation 3.

    onemax_population(sd, noise_sd) = 8*sd^2 + 8*noise_sd^2
    Domain: sd in [0, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 2.2e-16 (relative) at 1,488 points
    """
    return evaluate(onemax_population_scalar, onemax_population_block, sd, noise_sd)


def onemax_population_scalar(sd: float, noise_sd: float) -> float:
    if not (sd >= 0.0 and sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    return 8.0 * (sd * sd) + 8.0 * (noise_sd * noise_sd)


def onemax_population_block(sd: Any, noise_sd: Any) -> Any:
    sd = checked(sd, 0.0, 1e+50, "sd", "in [0, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    return 8.0 * (sd * sd) + 8.0 * (noise_sd * noise_sd)


def ruin_probability(start: Any, total: Any, p: Any) -> Any:
    """The chance that a walk from start, stepping up with chance p, reaches total before 0.

    ruin_probability(start, total, p) = (1 - ((1 - p)/p)^start)/(1 - ((1 - p)/p)^total)
    Domain: start in [0, 1e15], total in [1, 1e15], p in [0, 1], start <= total
    Computed as: Piecewise((start/total, (p = 1/2 or start = 0) or start = total),
        (expm1(-log1p(Abs(1 - 2*p)/Min(p, 1 - p))*start)/expm1(-log1p(Abs(1 - 2*p)/Min(p, 1 -
        p))*total)*exp(Piecewise((log1p(Abs(1 - 2*p)/Min(p, 1 - p))*(start - total), p < 1/2),
        (0, True))), True))
    Measured error: at most 7.2e-14 (relative) at 1,399 points
    """
    return evaluate(ruin_probability_scalar, ruin_probability_block, start, total, p)


def ruin_probability_scalar(start: float, total: float, p: float) -> float:
    if not (start >= 0.0 and start <= 1e+15):
        return math.nan
    if not (total >= 1.0 and total <= 1e+15):
        return math.nan
    if not (p >= 0.0 and p <= 1.0):
        return math.nan
    if not (start <= total):
        return math.nan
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


def ruin_probability_block(start: Any, total: Any, p: Any) -> Any:
    start = checked(start, 0.0, 1e+15, "start", "in [0, 1e15]")
    total = checked(total, 1.0, 1e+15, "total", "in [1, 1e15]")
    p = checked(p, 0.0, 1.0, "p", "in [0, 1]")
    require(start <= total, "start <= total", start=start, total=total)
    t1 = _log1p(abs(1.0 - 2.0 * p) / np.minimum(p, 1.0 - p))
    t2: Any = 0.0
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
    Measured error: at most 1.0e-13 (relative) at 1,962 points
    """
    return evaluate(success_probability_scalar, success_probability_block, p, population, block_size)


def success_probability_scalar(p: float, population: float, block_size: float) -> float:
    if not (p >= 0.0 and p <= 1.0):
        return math.nan
    if not (population >= 1.0 and population <= 1e+15):
        return math.nan
    if not (block_size >= 1.0 and block_size <= 100.0 and float(math.floor(block_size)) == block_size):
        return math.nan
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


def success_probability_block(p: Any, population: Any, block_size: Any) -> Any:
    p = checked(p, 0.0, 1.0, "p", "in [0, 1]")
    population = checked(population, 1.0, 1e+15, "population", "in [1, 1e15]")
    block_size = checked(block_size, 1.0, 100.0, "block_size", "integer in [1, 100]", whole=True)
    t1 = np.exp2(-block_size)
    t2 = _log1p(abs(1.0 - 2.0 * p) / np.minimum(p, 1.0 - p)) * population
    t3 = -t2
    t4: Any = 0.0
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
        -2^(block_size - 1)*sqrt(pi)*sqrt((partitions - 1)*block_sd^2 +
        noise_sd^2)*log(failure_rate)/signal
    Domain: failure_rate in (0, 1], partitions in [2, 1e15], block_size integer in [1, 100],
        signal in [1e-50, 1e50], block_sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 4.2e-16 (relative) at 1,500 points
    """
    return evaluate(ruin_population_scalar, ruin_population_block, failure_rate, partitions, block_size, signal, block_sd, noise_sd)


def ruin_population_scalar(failure_rate: float, partitions: float, block_size: float, signal: float, block_sd: float, noise_sd: float) -> float:
    if not (failure_rate > 0.0 and failure_rate <= 1.0):
        return math.nan
    if not (partitions >= 2.0 and partitions <= 1e+15):
        return math.nan
    if not (block_size >= 1.0 and block_size <= 100.0 and float(math.floor(block_size)) == block_size):
        return math.nan
    if not (signal >= 1e-50 and signal <= 1e+50):
        return math.nan
    if not (block_sd >= 1e-50 and block_sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    t1 = (partitions - 1.0) * (block_sd * block_sd) + noise_sd * noise_sd
    t2 = math.exp2(block_size - 1.0) * 1.772453850905516 * math.sqrt(t1)
    return -(t2 * math.log(failure_rate) / signal)


def ruin_population_block(failure_rate: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any, noise_sd: Any) -> Any:
    failure_rate = checked(failure_rate, 5e-324, 1.0, "failure_rate", "in (0, 1]")
    partitions = checked(partitions, 2.0, 1e+15, "partitions", "in [2, 1e15]")
    block_size = checked(block_size, 1.0, 100.0, "block_size", "integer in [1, 100]", whole=True)
    signal = checked(signal, 1e-50, 1e+50, "signal", "in [1e-50, 1e50]")
    block_sd = checked(block_sd, 1e-50, 1e+50, "block_sd", "in [1e-50, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    t1 = (partitions - 1.0) * (block_sd * block_sd) + noise_sd * noise_sd
    t2 = np.exp2(block_size - 1.0) * 1.772453850905516 * np.sqrt(t1)
    return -(t2 * np.log(failure_rate) / signal)


def noiseless_ruin_population(failure_rate: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any) -> Any:
    """Konfršt, equation 5.

    noiseless_ruin_population(failure_rate, partitions, block_size, signal, block_sd) =
        -2^(block_size - 1)*sqrt(pi)*sqrt(partitions - 1)*block_sd*log(failure_rate)/signal
    Domain: failure_rate in (0, 1], partitions in [2, 1e15], block_size integer in [1, 100],
        signal in [1e-50, 1e50], block_sd in [1e-50, 1e50]
    Measured error: at most 4.3e-16 (relative) at 1,500 points
    """
    return evaluate(noiseless_ruin_population_scalar, noiseless_ruin_population_block, failure_rate, partitions, block_size, signal, block_sd)


def noiseless_ruin_population_scalar(failure_rate: float, partitions: float, block_size: float, signal: float, block_sd: float) -> float:
    if not (failure_rate > 0.0 and failure_rate <= 1.0):
        return math.nan
    if not (partitions >= 2.0 and partitions <= 1e+15):
        return math.nan
    if not (block_size >= 1.0 and block_size <= 100.0 and float(math.floor(block_size)) == block_size):
        return math.nan
    if not (signal >= 1e-50 and signal <= 1e+50):
        return math.nan
    if not (block_sd >= 1e-50 and block_sd <= 1e+50):
        return math.nan
    t1 = math.exp2(block_size - 1.0) * 1.772453850905516 * math.sqrt(partitions - 1.0)
    return -(t1 * block_sd * math.log(failure_rate) / signal)


def noiseless_ruin_population_block(failure_rate: Any, partitions: Any, block_size: Any, signal: Any, block_sd: Any) -> Any:
    failure_rate = checked(failure_rate, 5e-324, 1.0, "failure_rate", "in (0, 1]")
    partitions = checked(partitions, 2.0, 1e+15, "partitions", "in [2, 1e15]")
    block_size = checked(block_size, 1.0, 100.0, "block_size", "integer in [1, 100]", whole=True)
    signal = checked(signal, 1e-50, 1e+50, "signal", "in [1e-50, 1e50]")
    block_sd = checked(block_sd, 1e-50, 1e+50, "block_sd", "in [1e-50, 1e50]")
    t1 = np.exp2(block_size - 1.0) * 1.772453850905516 * np.sqrt(partitions - 1.0)
    return -(t1 * block_sd * np.log(failure_rate) / signal)


def winner_variance2(sd: Any, noise_sd: Any) -> Any:
    """The variance of true fitness among the winners of noisy tournaments of two.

    winner_variance2(sd, noise_sd) = sd^2 - sd^4/(pi*(sd^2 + noise_sd^2))
    Domain: sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 2.5e-16 (relative) at 1,494 points
    """
    return evaluate(winner_variance2_scalar, winner_variance2_block, sd, noise_sd)


def winner_variance2_scalar(sd: float, noise_sd: float) -> float:
    if not (sd >= 1e-50 and sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    t1 = sd * sd
    t2 = t1 * t1 / (3.141592653589793 * (t1 + noise_sd * noise_sd))
    return t1 - t2


def winner_variance2_block(sd: Any, noise_sd: Any) -> Any:
    sd = checked(sd, 1e-50, 1e+50, "sd", "in [1e-50, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    t1 = sd * sd
    t2 = t1 * t1 / (3.141592653589793 * (t1 + noise_sd * noise_sd))
    return t1 - t2


def winner_variance3(sd: Any, noise_sd: Any) -> Any:
    """The variance of true fitness among the winners of noisy tournaments of three.

    winner_variance3(sd, noise_sd) = sd^2*(2*sqrt(3)*sd^2 + 4*pi*sd^2 + 4*pi*noise_sd^2 -
        9*sd^2)/(4*pi*(sd^2 + noise_sd^2))
    Domain: sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 7.0e-16 (relative) at 1,496 points
    """
    return evaluate(winner_variance3_scalar, winner_variance3_block, sd, noise_sd)


def winner_variance3_scalar(sd: float, noise_sd: float) -> float:
    if not (sd >= 1e-50 and sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    t1 = sd * sd
    t2 = noise_sd * noise_sd
    t3 = 3.4641016151377544 * t1 + 12.566370614359172 * t1 + 12.566370614359172 * t2
    return t1 * (t3 - 9.0 * t1) / (12.566370614359172 * (t1 + t2))


def winner_variance3_block(sd: Any, noise_sd: Any) -> Any:
    sd = checked(sd, 1e-50, 1e+50, "sd", "in [1e-50, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    t1 = sd * sd
    t2 = noise_sd * noise_sd
    t3 = 3.4641016151377544 * t1 + 12.566370614359172 * t1 + 12.566370614359172 * t2
    return t1 * (t3 - 9.0 * t1) / (12.566370614359172 * (t1 + t2))


def truncation_intensity(cut: Any, sd: Any, noise_sd: Any) -> Any:
    """The gain, in sds of true fitness, from keeping those above the cut, which is in sds of noisy
        fitness.

    truncation_intensity(cut, sd, noise_sd) = sd*phi(cut)/((1 - Phi(cut))*sqrt(sd^2 +
        noise_sd^2))
    Domain: cut in [-30, 30], sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Computed as: sd*(exp((-cut^2)/2)/sqrt(2*pi))/(erfc(cut/sqrt(2))/2*sqrt(sd^2 + noise_sd^2))
    Measured error: at most 1.5e-13 (relative) at 2,441 points
    """
    return evaluate(truncation_intensity_scalar, truncation_intensity_block, cut, sd, noise_sd)


def truncation_intensity_scalar(cut: float, sd: float, noise_sd: float) -> float:
    if not (cut >= -30.0 and cut <= 30.0):
        return math.nan
    if not (sd >= 1e-50 and sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    t1 = 0.5 * math.erfc(cut / 1.4142135623730951) * math.sqrt(sd * sd + noise_sd * noise_sd)
    return sd * (math.exp(0.5 * -(cut * cut)) / 2.5066282746310007) / t1


def truncation_intensity_block(cut: Any, sd: Any, noise_sd: Any) -> Any:
    from scipy import special

    cut = checked(cut, -30.0, 30.0, "cut", "in [-30, 30]")
    sd = checked(sd, 1e-50, 1e+50, "sd", "in [1e-50, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    t1 = 0.5 * special.erfc(cut / 1.4142135623730951) * np.sqrt(sd * sd + noise_sd * noise_sd)
    return sd * (np.exp(0.5 * -(cut * cut)) / 2.5066282746310007) / t1


def ranking_intensity(best_copies: Any, sd: Any, noise_sd: Any) -> Any:
    """The gain, in sds of true fitness, from linear ranking that gives the best so many copies.

    ranking_intensity(best_copies, sd, noise_sd) = sd*(best_copies - 1)/(sqrt(pi)*sqrt(sd^2 +
        noise_sd^2))
    Domain: best_copies in [1, 2], sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 4.2e-16 (relative) at 1,498 points
    """
    return evaluate(ranking_intensity_scalar, ranking_intensity_block, best_copies, sd, noise_sd)


def ranking_intensity_scalar(best_copies: float, sd: float, noise_sd: float) -> float:
    if not (best_copies >= 1.0 and best_copies <= 2.0):
        return math.nan
    if not (sd >= 1e-50 and sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    t1 = 1.772453850905516 * math.sqrt(sd * sd + noise_sd * noise_sd)
    return sd * (best_copies - 1.0) / t1


def ranking_intensity_block(best_copies: Any, sd: Any, noise_sd: Any) -> Any:
    best_copies = checked(best_copies, 1.0, 2.0, "best_copies", "in [1, 2]")
    sd = checked(sd, 1e-50, 1e+50, "sd", "in [1e-50, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    t1 = 1.772453850905516 * np.sqrt(sd * sd + noise_sd * noise_sd)
    return sd * (best_copies - 1.0) / t1


def probabilistic_intensity(win_probability: Any, sd: Any, noise_sd: Any) -> Any:
    """The gain, in sds of true fitness, when the better of two wins with this chance.

    probabilistic_intensity(win_probability, sd, noise_sd) = sd*(2*win_probability -
        1)/(sqrt(pi)*sqrt(sd^2 + noise_sd^2))
    Domain: win_probability in [0, 1], sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 4.2e-16 (relative) at 1,500 points
    """
    return evaluate(probabilistic_intensity_scalar, probabilistic_intensity_block, win_probability, sd, noise_sd)


def probabilistic_intensity_scalar(win_probability: float, sd: float, noise_sd: float) -> float:
    if not (win_probability >= 0.0 and win_probability <= 1.0):
        return math.nan
    if not (sd >= 1e-50 and sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    t1 = 1.772453850905516 * math.sqrt(sd * sd + noise_sd * noise_sd)
    return sd * (2.0 * win_probability - 1.0) / t1


def probabilistic_intensity_block(win_probability: Any, sd: Any, noise_sd: Any) -> Any:
    win_probability = checked(win_probability, 0.0, 1.0, "win_probability", "in [0, 1]")
    sd = checked(sd, 1e-50, 1e+50, "sd", "in [1e-50, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    t1 = 1.772453850905516 * np.sqrt(sd * sd + noise_sd * noise_sd)
    return sd * (2.0 * win_probability - 1.0) / t1


def best_of_intensity(intensity: Any, sd: Any, noise_sd: Any) -> Any:
    """The gain, in sds of true fitness, from a choice by rank that has this intensity without
        noise.

    best_of_intensity(intensity, sd, noise_sd) = intensity*sd/sqrt(sd^2 + noise_sd^2)
    Domain: intensity in [0, 100], sd in [1e-50, 1e50], noise_sd in [0, 1e50]
    Measured error: at most 3.2e-16 (relative) at 1,500 points
    """
    return evaluate(best_of_intensity_scalar, best_of_intensity_block, intensity, sd, noise_sd)


def best_of_intensity_scalar(intensity: float, sd: float, noise_sd: float) -> float:
    if not (intensity >= 0.0 and intensity <= 100.0):
        return math.nan
    if not (sd >= 1e-50 and sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    return intensity * sd / math.sqrt(sd * sd + noise_sd * noise_sd)


def best_of_intensity_block(intensity: Any, sd: Any, noise_sd: Any) -> Any:
    intensity = checked(intensity, 0.0, 100.0, "intensity", "in [0, 100]")
    sd = checked(sd, 1e-50, 1e+50, "sd", "in [1e-50, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    return intensity * sd / np.sqrt(sd * sd + noise_sd * noise_sd)


def optimal_samples(overhead: Any, sample_cost: Any, sd: Any, noise_sd: Any) -> Any:
    """How many samples of fitness to average, so that a run costs least.

    optimal_samples(overhead, sample_cost, sd, noise_sd) =
        sqrt(overhead)*noise_sd/(sqrt(sample_cost)*sd)
    Domain: overhead in [0, 1e50], sample_cost in [1e-50, 1e50], sd in [1e-50, 1e50], noise_sd
        in [0, 1e50]
    Measured error: at most 3.5e-16 (relative) at 1,500 points
    """
    return evaluate(optimal_samples_scalar, optimal_samples_block, overhead, sample_cost, sd, noise_sd)


def optimal_samples_scalar(overhead: float, sample_cost: float, sd: float, noise_sd: float) -> float:
    if not (overhead >= 0.0 and overhead <= 1e+50):
        return math.nan
    if not (sample_cost >= 1e-50 and sample_cost <= 1e+50):
        return math.nan
    if not (sd >= 1e-50 and sd <= 1e+50):
        return math.nan
    if not (noise_sd >= 0.0 and noise_sd <= 1e+50):
        return math.nan
    return math.sqrt(overhead) * noise_sd / (math.sqrt(sample_cost) * sd)


def optimal_samples_block(overhead: Any, sample_cost: Any, sd: Any, noise_sd: Any) -> Any:
    overhead = checked(overhead, 0.0, 1e+50, "overhead", "in [0, 1e50]")
    sample_cost = checked(sample_cost, 1e-50, 1e+50, "sample_cost", "in [1e-50, 1e50]")
    sd = checked(sd, 1e-50, 1e+50, "sd", "in [1e-50, 1e50]")
    noise_sd = checked(noise_sd, 0.0, 1e+50, "noise_sd", "in [0, 1e50]")
    return np.sqrt(overhead) * noise_sd / (np.sqrt(sample_cost) * sd)

import mpmath as mp
import numpy as np
import pytest

from undersampled.numerics.special import log_rising_excess, rising_bases, trigamma_excess


@mp.workdps(330)
def test_trigamma_excess_from_one_to_the_largest_kappa():
    x = np.append(np.linspace(1, 12, 45), np.geomspace(12, 1e300, 60))
    exact = [float(value * mp.psi(1, value) - 1) for value in map(mp.mpf, x)]
    assert trigamma_excess(x) == pytest.approx(exact, rel=1e-11, abs=0)


@pytest.mark.parametrize("n", [2, 50, 10**6, 10**12])
@mp.workdps(90)
def test_log_rising_excess_on_both_sides_of_stirlings_form(n):
    x = np.append(np.geomspace(1e-30, 1e40, 71), [999.9, 1000.1])
    exact = [float(mp.loggamma(v + n) - mp.loggamma(v) - n * mp.log(v)) for v in map(mp.mpf, x)]
    found = log_rising_excess(np.full_like(x, n), rising_bases(x))
    assert found == pytest.approx(exact, rel=1e-12, abs=3e-12)

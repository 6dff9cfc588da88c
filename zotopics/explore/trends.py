"""Each topic's share of the library over time, and whether it is emerging, strong or fading.

Nothing is cut into slices: an item counts at every moment, by how much time lies between.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.special import xlogy

from zotopics.explore.records import Course, Mark

Times = NDArray[np.float64]  # in years

MOMENTS = 48
FRINGE = 0.02  # of the items; one early classic or one mistyped year must not stretch the axis
RECENT = 0.25  # of the items: the age of the oldest of them is where "recent" has half faded
CHANGE = 1.5  # times the earlier share
SURE = 2.6  # standard deviations, which chance exceeds for one topic in a hundred
FEWEST = 20  # dated items
SHORTEST = 0.08  # years


@dataclass(frozen=True)
class Clock:
    moments: Times
    widths: Times  # of the smoothing at each moment, in years
    half_life: float  # the age at which an item is half recent and half earlier

    def recency(self, times: Times) -> Times:
        return np.asarray(0.5 ** (((self.moments[-1] - times).clip(0) / self.half_life) ** 2))

    def nearness(self, times: Times) -> Times:
        """Moments by times. The tails are long, so that a gap in the library is bridged."""
        return np.asarray((1 + (np.subtract.outer(self.moments, times) / self.widths[:, None]) ** 2 / 7) ** -4)


def clock_of(times: Times, step: float) -> Clock | None:
    """None if there are too few dates, or if they are nearly all the same. `step` is how exact most dates are."""
    if len(times) < FEWEST:
        return None
    first, last = np.quantile(times, FRINGE, method="lower"), np.quantile(times, 1 - FRINGE, method="higher")
    if last - first < SHORTEST:
        return None
    last = times[times <= last + (last - first) / 4].max()
    ages = (last - times).clip(0)
    half_life = max(float(np.quantile(ages, RECENT)), 0.75 * float(ages[ages > 0].min()), (last - first) / 50)
    moments = np.linspace(first, last, MOMENTS)
    # Where items are sparse the smoothing reaches further, or each early paper would make a peak.
    reach = np.quantile(np.abs(np.subtract.outer(moments, times)), min(0.5, len(times) ** -0.3), axis=1)
    widths = np.hypot(0.5 * step + (last - first) / 80, 0.6 * gaussian_filter1d(reach, 2, mode="nearest"))
    return Clock(moments, widths, float(half_life))


def courses(clock: Clock, times: Times, members: dict[int, NDArray[np.intp]]) -> dict[int, Course]:
    """`members` has each topic's rows of `times`."""
    distinct, column = np.unique(times, return_inverse=True)
    everything = np.bincount(column)
    nearness, recency = clock.nearness(distinct), clock.recency(distinct)
    totals, recent_total = nearness @ everything, float(recency @ everything)
    usual = float(np.mean([len(rows) for rows in members.values()] or [0])) / len(times)
    result = {}
    for topic, rows in members.items():
        counts = np.bincount(column[rows], minlength=len(distinct))
        recent = float(recency @ counts) / recent_total
        earlier = float((1 - recency) @ counts) / (len(times) - recent_total)
        sure = _surprise(recency, everything, counts) >= SURE
        shares = (nearness @ counts / totals).round(5).tolist()
        result[topic] = Course(shares, round(recent, 5), round(earlier, 5), _mark(recent, earlier, sure, usual))
    return result


def _mark(recent: float, earlier: float, sure: bool, usual: float) -> Mark | None:
    if sure and recent >= CHANGE * earlier:
        return "emerging"
    if sure and earlier >= CHANGE * recent:
        return "fading"
    return "strong" if recent >= CHANGE * usual and earlier < CHANGE * recent else None


def _surprise(recency: Times, everything: NDArray[np.intp], counts: NDArray[np.intp]) -> float:
    """In standard deviations, how far the topic's items are from being as recent as any others.

    A likelihood ratio, since the normal curve would flatter a handful of new items.
    """
    total, size = int(everything.sum()), int(counts.sum())
    if size in (0, total):
        return 0.0
    expected, seen = float(recency @ everything) / total, float(recency @ counts) / size
    spread = float((recency - expected) ** 2 @ everything) / total
    deviance = 2 * size * (xlogy(seen, seen / expected) + xlogy(1 - seen, (1 - seen) / (1 - expected)))
    return float(np.sqrt(max(0, deviance) * expected * (1 - expected) / spread * total / (total - size)))

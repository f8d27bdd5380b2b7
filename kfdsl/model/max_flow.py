"""Sharing out stocks among fixed demands: a maximum flow."""

from collections.abc import Sequence


def share_out(
    stocks: Sequence[int], demands: Sequence[tuple[int, int]], in_part: bool = False
) -> tuple[list[dict[int, int]], int]:
    """Meet each demand (a mask and an amount) in turn, from the lowest stocks that it can use.

    Returns what each demand takes of each stock, and 0. If they cannot all be met, the second result is
    a bottleneck instead: a mask of stocks that hold less than the demands confined to them ask for.
    No demand for pieces may have an empty mask.

    With `in_part`, each demand instead gets as much as is left for it, and no bottleneck is reported.
    """
    left = list(stocks)
    used_up = 0
    shares: list[dict[int, int]] = []
    for mask, wanted in demands:
        share: dict[int, int] = {}
        shares.append(share)
        while wanted:
            if available := mask & ~used_up:
                source = (available & -available).bit_length() - 1
                amount = min(wanted, left[source])
                if amount:
                    share[source] = share.get(source, 0) + amount
            else:
                swaps, reached = _find_swaps(demands, shares, used_up)
                if not swaps:
                    if in_part:
                        break
                    return shares, reached
                available = reached & ~used_up
                source = (available & -available).bit_length() - 1
                amount = _swap(shares, swaps, source, min(wanted, left[source]))
            wanted -= amount
            left[source] -= amount
            if not left[source]:
                used_up |= 1 << source
    return shares, 0


def _find_swaps(
    demands: Sequence[tuple[int, int]], shares: list[dict[int, int]], used_up: int
) -> tuple[list[tuple[int, int]], int]:
    """The shortest chain of earlier demands that frees a piece for the last, and the stocks looked at.

    The chain holds (demand, stock that it gives up), starting with the one that can use a spare stock.
    """
    last = len(shares) - 1
    reached = demands[last][0]
    queue: list[tuple[int, list[tuple[int, int]]]] = [(reached, [])]
    for newly_reached, swaps in queue:
        for holder in range(last - 1, -1, -1):
            further = demands[holder][0] & ~reached
            if not further:
                continue
            for stock in shares[holder]:
                if newly_reached >> stock & 1:
                    reached |= further
                    longer = [(holder, stock), *swaps]
                    if further & ~used_up:
                        return longer, reached
                    queue.append((further, longer))
                    break
    return [], reached


def _swap(shares: list[dict[int, int]], swaps: list[tuple[int, int]], source: int, most: int) -> int:
    """Pass pieces of `source` down the chain, as many as it allows, and say how many."""
    amount = min(most, *[shares[holder][stock] for holder, stock in swaps])
    if not amount:
        return 0
    for holder, given_up in swaps:
        share = shares[holder]
        share[source] = share.get(source, 0) + amount
        share[given_up] -= amount
        if not share[given_up]:
            del share[given_up]
        source = given_up
    shares[-1][source] = shares[-1].get(source, 0) + amount
    return amount

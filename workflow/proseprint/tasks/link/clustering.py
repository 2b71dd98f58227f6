"""Which accounts make up one person: average-linkage clustering on the sparse graph of scored pairs."""

import heapq

import numpy as np


def cluster_accounts(
    pairs: np.ndarray, probabilities: np.ndarray, account_count: int, threshold: float
) -> np.ndarray:
    """A number for each account's person.

    Two groups join, surest first, while the mean probability of the pairs between them is above `threshold`. So one
    link cannot chain two people. Pairs that were not scored count as 0, up to one for each account.
    """
    between: dict[int, dict[int, tuple[float, int]]] = {}  # the sum of the probabilities, and the number of pairs
    is_near = np.isin(pairs, pairs[probabilities > threshold]).all(axis=1)
    for (first, second), probability in zip(pairs[is_near].tolist(), probabilities[is_near].tolist(), strict=True):
        between.setdefault(first, {})[second] = between.setdefault(second, {})[first] = probability, 1
    members = {account: [account] for account in between}

    def compute_mean(first: int, second: int) -> float:
        total, count = between[first][second]
        return total / max(count, len(members[first]), len(members[second]))

    queue = sorted(
        (-compute_mean(first, second), first, second)
        for first in between
        for second in between[first]
        if first < second
    )
    joined = account_count  # the number of the next group
    while queue and queue[0][0] < -threshold:
        _, first, second = heapq.heappop(queue)
        if first in members and second in members:
            members[joined], between[joined] = members.pop(first) + members.pop(second), {}
            sums = between.pop(first), between.pop(second)
            for other in (sums[0].keys() | sums[1].keys()) & members.keys():
                (total, count), (more, further) = (own.get(other, (0, 0)) for own in sums)
                between[joined][other] = between[other][joined] = total + more, count + further
                heapq.heappush(queue, (-compute_mean(joined, other), other, joined))
            joined += 1
    people = np.arange(account_count)
    for own in members.values():
        people[own] = min(own)
    return people

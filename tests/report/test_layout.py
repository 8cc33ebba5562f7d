from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from flockline.report.alluvial.layout import Lane, Tie, order_lanes, place_lanes

COLUMNS = 12


def lane(first=0, last=COLUMNS - 1, half=5.0):
    reach = np.full(COLUMNS, -np.inf)
    reach[first : last + 1] = half
    return Lane(reach, reach)


def test_relatives_become_neighbours():
    ties = [Tie(0, 4, 3, 4, 10), Tie(0, 2, 6, 7, 10), Tie(2, 5, 8, 9, 10), Tie(1, 3, 3, 4, 10)]
    order = order_lanes([lane()] * 6, ties)
    assert [abs(order.index(tie.source) - order.index(tie.target)) for tie in ties] == [1, 1, 1, 1]


def test_the_weakest_flow_of_a_triangle_does_the_crossing():
    order = order_lanes([lane()] * 3, [Tie(0, 1, 1, 2, 50), Tie(0, 2, 3, 4, 40), Tie(1, 2, 5, 6, 2)])
    assert order[1] == 0


def test_lanes_apart_in_time_share_a_height():
    assert place_lanes([lane(0, 4), lane(6, 11), lane()], [], [0, 1, 2], gap=2).tolist() == [5, 5, 17]


spans = st.lists(st.integers(0, COLUMNS - 1), min_size=2, max_size=2).map(sorted)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(spans, st.integers(1, 30)), min_size=2, max_size=9), st.data())
def test_no_two_lanes_overlap(shapes, data):
    lanes = [lane(*span, half) for span, half in shapes]
    pairs = data.draw(st.lists(st.sampled_from(list(combinations(range(len(lanes)), 2))), max_size=10))
    ties = [Tie(*pair, 3, 4, 5) for pair in pairs]
    order = order_lanes(lanes, ties)
    assert sorted(order) == list(range(len(lanes)))
    centres = place_lanes(lanes, ties, order, gap=3)
    for upper, lower in combinations(order, 2):
        assert centres[lower] - centres[upper] >= (lanes[upper].below + lanes[lower].above).max() + 3 - 1e-9

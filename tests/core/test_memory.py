"""What the bot holds in memory is bounded, and expires."""

from cachetools import TTLCache
from hypothesis import given, settings
from hypothesis import strategies as st

from core.memory import Recent

STEPS = st.tuples(st.sampled_from(["set", "pop", "wait"]), st.integers(0, 5))


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(STEPS))
def test_it_expires_as_a_ttl_cache_does(steps):
    now = 0
    ours, theirs = Recent(lambda: now, 6, 100), TTLCache(100, 6, timer=lambda: now)
    for value, (step, key) in enumerate(steps):
        if step == "set":
            ours[key] = theirs[key] = value
        elif step == "pop":
            assert ours.pop(key, None) == theirs.pop(key, None)
        else:
            now += key
        assert [ours.get(each) for each in range(6)] == [theirs.get(each) for each in range(6)]
    assert dict(ours.items()) == dict(theirs)


def test_when_full_it_forgets_what_was_set_longest_ago():
    kept = Recent(lambda: 0, 60, 500)
    for number in range(5000):
        kept[number] = kept["in use"] = True
    assert 490 <= len(kept) <= 500
    assert {"in use", *range(4520, 5000)} <= set(kept)

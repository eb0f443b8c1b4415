"""The comparison behind the guards notices each kind of break, and allows each kind of gain."""

import pytest

from released import signatures
from released.losses import losses


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"shard": None}, {}),
        ({"opening": None}, {"opening": "a1"}),
        ({"games": 2}, {"games": 2.0}),
        ({"wins": [1, 2]}, {"wins": [1, 2, 0]}),
        ({"estimate": 0.5}, {"estimate": 0.500001}),
        ({"answer": "Fair."}, {"answer": None}),
        ({"elo": {"low": 1.0}}, {"elo": {}}),
        ({"types": {"name": "String"}}, {"types": {"name": "Categorical"}}),
        ({"titles": [{"name": "nim"}]}, {"titles": [{"name": "mill"}]}),
    ],
)
def test_a_break_is_a_loss(old, new):
    assert list(losses(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ({"games": 2}, {"games": 2, "rounds": 1}),
        ({"name": "a", "low": 0.1, "warnings": []}, {"name": "b", "low": 0.2, "warnings": ["c"]}),
        ({"exact": None}, {"exact": {"draws": 0.0}}),
        ({"titles": [{"name": "nim"}]}, {"titles": [{"name": "go"}, {"name": "nim"}]}),
    ],
)
def test_a_gain_is_no_loss(old, new):
    assert not list(losses(old, new))


@pytest.mark.parametrize(
    ("new", "is_broken"),
    [
        (lambda variant, depth, more=0, *, seed=1, most=2: None, False),
        (lambda depth, variant, *, seed=1: None, True),
        (lambda variant, depth, *, seed=2: None, True),
        (lambda variant, depth: None, True),
        (lambda variant, depth, *, seed=1, most: None, True),
    ],
)
def test_a_signature_may_only_gain_what_is_optional(new, is_broken):
    old = signatures.describe(lambda variant, depth, *, seed=1: None)
    assert any(signatures.losses(old, signatures.describe(new))) == is_broken

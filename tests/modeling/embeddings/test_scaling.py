import pytest

from modeling.embeddings.scaling import PAPER_SIZES, Sizes, scaled


@pytest.mark.parametrize(
    ("frames", "utterances", "expected"),
    [
        (10**9, 10**6, PAPER_SIZES),
        (5_150_000, 800, PAPER_SIZES),
        (5_119_999, 799, (512, 399)),
        (50_000, 60, (8, 30)),
        (3_000, 300, (1, 36)),
        (0, 1, (1, 1)),
    ],
)
def test_sizes_shrink_with_the_corpus(frames, utterances, expected):
    assert scaled(frames, utterances, 36) == expected


def test_sizes_never_grow():
    assert scaled(10**9, 10**6, 36, Sizes(100, 50)) == (100, 50)

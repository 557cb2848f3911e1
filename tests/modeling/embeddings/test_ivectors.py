import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone
from threadpoolctl import threadpool_limits

from modeling.embeddings.ivectors import IVectorExtractor
from modeling.embeddings.labels import FIXED_DESIGNS, LABEL_DESIGNS, class_similarity
from modeling.embeddings.shards import Shards
from tests.modeling.embeddings import literal
from tests.modeling.embeddings.voices import Lazy

both_forms = pytest.mark.parametrize("simplified", [False, True])


class Cancelled(Exception):  # noqa: N818
    pass


def stacked(extractor, ubm):
    """T over W in the features' own units, and each row's noise variance."""
    loadings = extractor.loadings_ * np.sqrt(ubm.variances_)[:, :, None]
    noise = np.full(len(extractor.labels_), extractor.label_noise_)
    return (
        np.vstack([loadings.reshape(-1, extractor.dimensions), extractor.regression_]),
        np.concatenate([ubm.variances_.ravel(), noise]),
    )


def observations(extractor, ubm, statistics, ages):
    curves = dict(zip(extractor.class_ages_, extractor.labels_, strict=True))
    known = [curves[age] for age in ages if age in curves]
    return [
        literal.observation(
            own[:, 0].astype(float),
            own[:, 1:] * np.sqrt(ubm.variances_),
            simplified=extractor.simplified,
            label=curves[age] - np.mean(known, axis=0) if age in curves else (),
        )
        for own, age in zip(statistics, ages, strict=True)
    ]


def some_missing(ages):
    return np.where(np.arange(len(ages)) % 5, ages, np.nan)


@both_forms
@pytest.mark.parametrize("labels", [None, "gaussian"])
@pytest.mark.parametrize("dimensions", [1, 4, 5])
def test_an_em_pass_matches_the_literal_equations(
    corpus, ubm, statistics, simplified, labels, dimensions
):
    ages = some_missing(corpus.ages)
    extractor = IVectorExtractor(dimensions, simplified=simplified, labels=labels, batch_size=25)
    before, after = (
        clone(extractor).set_params(iterations=passes).fit(statistics, ages) for passes in (2, 3)
    )
    seen = observations(before, ubm, statistics, ages)
    expected = literal.variability_pass(seen, *stacked(before, ubm), len(before.labels_))
    for fast, slow in zip(stacked(after, ubm), expected, strict=True):
        assert_allclose(fast, slow, rtol=1e-3, atol=1e-4)


@both_forms
@pytest.mark.parametrize("labels", [None, "binary"])
def test_the_objective_moves_as_the_literal_likelihood(corpus, ubm, statistics, simplified, labels):
    ages = some_missing(corpus.ages)
    fits = [
        IVectorExtractor(3, simplified=simplified, labels=labels, iterations=n).fit(
            statistics, ages
        )
        for n in (1, 2, 3)
    ]
    seen = observations(fits[0], ubm, statistics, ages)
    likelihoods = [literal.log_likelihood(seen, *stacked(fit, ubm)) for fit in fits[:2]]
    assert_allclose(np.diff(fits[2].objective_[1:]), np.diff(likelihoods), atol=2e-3)


@both_forms
@pytest.mark.parametrize("labels", [None, *LABEL_DESIGNS])
def test_extraction_is_the_literal_posterior_without_a_label(
    corpus, ubm, statistics, simplified, labels
):
    extractor = IVectorExtractor(5, simplified=simplified, labels=labels, batch_size=25)
    vectors = extractor.fit(statistics, corpus.ages).transform(statistics)
    unlabelled = observations(extractor, ubm, statistics, [np.nan] * len(statistics))
    expected = [literal.posterior(seen, *stacked(extractor, ubm))[0] for seen in unlabelled]
    assert_allclose(vectors, expected, atol=1e-3)


@both_forms
@pytest.mark.parametrize("labels", [None, *FIXED_DESIGNS, "two-pass"])
@pytest.mark.parametrize("seed", range(3))
def test_em_with_fixed_labels_never_lowers_its_objective(
    corpus, statistics, simplified, labels, seed
):
    extractor = IVectorExtractor(
        3 + 4 * seed, simplified=simplified, labels=labels, iterations=12, random_state=seed
    )
    objective = extractor.fit(statistics, some_missing(corpus.ages)).objective_
    # The first pass gives labels no say, so its likelihood is of the sound alone.
    gains = np.diff(objective[bool(labels) :])
    assert gains.min() > -1e-3
    assert gains.sum() > 0


@both_forms
def test_two_pass_labels_come_from_plain_ivectors(corpus, statistics, simplified):
    speakers = np.arange(len(statistics)) % 3
    extractor = IVectorExtractor(4, simplified=simplified, batch_size=25)
    plain = extractor.fit(statistics).transform(statistics)
    extractor.set_params(labels="two-pass").fit(statistics, corpus.ages, speakers)
    _, similarity = class_similarity(plain, corpus.ages, speakers)
    assert_allclose(extractor.labels_, similarity, atol=1e-5)


@both_forms
def test_one_pass_labels_come_from_the_latest_expectation_step(corpus, ubm, statistics, simplified):
    extractor = IVectorExtractor(4, simplified=simplified, labels="one-pass", batch_size=25)
    before, after = (
        clone(extractor).set_params(iterations=passes).fit(statistics, corpus.ages)
        for passes in (2, 3)
    )
    seen = observations(before, ubm, statistics, corpus.ages)
    means = np.array([literal.posterior(own, *stacked(before, ubm))[0] for own in seen])
    assert_allclose(after.labels_, class_similarity(means, corpus.ages)[1], atol=1e-4)


@pytest.mark.parametrize("labels", LABEL_DESIGNS)
def test_labels_steer_the_loadings_from_the_second_pass(corpus, statistics, labels):
    for passes in (1, 2):
        plain = IVectorExtractor(4, iterations=passes).fit(statistics)
        steered = clone(plain).set_params(labels=labels).fit(statistics, corpus.ages)
        assert np.allclose(steered.loadings_, plain.loadings_, atol=1e-5) == (passes == 1)


@both_forms
def test_shards_batches_and_threads_do_not_change_the_result(
    corpus, statistics, tmp_path, simplified
):
    paths = [tmp_path / f"{k}.npy" for k in range(4)]
    for path, shard in zip(paths, np.split(statistics, [7, 7, 40]), strict=True):
        np.save(path, shard)
    rows = np.arange(len(statistics)) % 4 > 0
    extractor = IVectorExtractor(4, simplified=simplified, labels="one-pass")
    with threadpool_limits(1):
        whole = clone(extractor).fit(statistics[rows], corpus.ages[rows]).transform(statistics)
    with threadpool_limits(2):
        extractor.set_params(batch_size=11).fit(Shards(paths).select(rows), corpus.ages[rows])
        assert_allclose(extractor.transform(Shards(paths)), whole, atol=1e-3)


@both_forms
def test_memory_does_not_grow_with_the_statistics(statistics, simplified):
    wide = np.tile(statistics, (1, 40, 1))
    extractor = IVectorExtractor(4, simplified=simplified, iterations=1, batch_size=20).fit(wide)
    tracemalloc.start()
    try:
        extractor.fit(Lazy(wide, 1_000))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 1_000 * wide[0].nbytes / 10


@both_forms
def test_an_empty_gaussian_and_an_empty_utterance_do_no_harm(corpus, statistics, simplified):
    statistics = statistics.copy()
    statistics[:, 2] = statistics[0] = 0
    extractor = IVectorExtractor(4, simplified=simplified, labels="binary")
    vectors = extractor.fit(statistics, corpus.ages).transform(statistics)
    assert_array_equal(vectors[0], 0)
    assert_allclose(vectors.std(axis=0), 1, atol=0.3)


@both_forms
def test_more_dimensions_than_utterances_still_fit(corpus, statistics, simplified):
    extractor = IVectorExtractor(40, simplified=simplified, labels="gaussian", iterations=20)
    assert np.isfinite(extractor.fit(statistics[:3], corpus.ages[:3]).transform(statistics)).all()


def test_progress_counts_the_batches_of_both_passes(corpus, statistics):
    calls = []
    extractor = IVectorExtractor(2, labels="two-pass", iterations=2, batch_size=25)
    extractor.fit(statistics, corpus.ages, progress=lambda *call: calls.append(call))
    assert calls == [(done + 1, 15) for done in range(15)]


def test_progress_can_cancel_a_fit(statistics):
    def cancel(done, total):
        raise Cancelled

    extractor = IVectorExtractor(2)
    with pytest.raises(Cancelled):
        extractor.fit(statistics, progress=cancel)
    assert not hasattr(extractor, "loadings_")


@pytest.mark.parametrize(
    ("options", "ages", "message"),
    [
        ({"labels": "soft"}, None, "Unknown label design"),
        ({"labels": "binary"}, None, "need an age"),
        ({"labels": "binary"}, [30] * 60, "two different ages"),
        ({"dimensions": 0}, None, "at least 1"),
    ],
)
def test_impossible_fits_are_refused(statistics, options, ages, message):
    with pytest.raises(ValueError, match=message):
        IVectorExtractor(**options).fit(statistics, ages)


def test_statistics_of_another_ubm_are_refused(statistics):
    with pytest.raises(ValueError, match=r"Expected statistics of \(6, 5\)"):
        IVectorExtractor(2).fit(statistics).transform(statistics[:, :3])

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from modeling.embeddings.labels import FIXED_DESIGNS, AgeClasses, class_similarity, data_driven

AGES = np.arange(10.0, 80)


def test_classes_are_completed_years_and_unknown_ages_have_none():
    classes = AgeClasses([30.9, np.nan, 7, 30])
    assert_array_equal(classes.ages, [7, 30])
    assert_array_equal(classes.of, [1, -1, 0, 1])


@pytest.mark.parametrize("design", FIXED_DESIGNS)
def test_a_label_peaks_at_one_on_its_own_class(design):
    table = FIXED_DESIGNS[design](AGES)
    assert_array_equal(table.argmax(axis=1), range(len(AGES)))
    assert_allclose(table.diagonal(), 1)


def test_gaussian_labels_measure_years_and_not_classes():
    table = FIXED_DESIGNS["gaussian"](np.array([20.0, 23, 29]))
    assert_allclose(table[0], np.exp([0, -0.5, -4.5]))


def test_age_dependent_labels_are_narrow_for_the_young_and_the_old():
    table = FIXED_DESIGNS["gaussian-by-age"](AGES)
    widths = np.sqrt(-0.5 / np.log(table.diagonal(1)))
    assert_allclose(widths[[0, 20, 65]], [1.54, 5, 1], atol=0.01)


def test_each_speaker_counts_once_in_the_similarity_map():
    vectors = np.array([[0.0], [0], [0], [4], [3], [6], [99]])
    ages, similarity = class_similarity(vectors, [20, 20, 20, 20, 30, 40, np.nan], list("aaabbcd"))
    assert_array_equal(ages, [20, 30, 40])
    assert_allclose(similarity, [[1, 0.75, 0], [0.75, 1, 0.25], [0, 0.25, 1]])


def test_classes_that_sound_the_same_are_wholly_similar():
    assert_array_equal(data_driven(np.zeros((2, 3))), np.ones((2, 2)))

import pytest
from support import STUB, good_rows, write

from qajudge.validation.intervals import wilson
from qajudge.validation.metrics import auc


def test_the_confusion_matrix_and_its_rates(qajudge):
    rows = [row | {"expected_kept": row["id"] < 3} for row in good_rows(4)]
    rows += [STUB | {"expected_kept": label} for label in ("TRUE", "false", 0)]
    result = qajudge("eval-precision", write("l.jsonl", rows), "--json", "--min-accuracy", 0.9)
    figures = result.json
    assert [figures[cell] for cell in ("rows", "tp", "fp", "fn", "tn")] == [7, 3, 1, 1, 2]
    assert (figures["precision"], figures["precision_ci"]) == (0.75, list(wilson(3, 4)))
    assert figures["good_rows_lost"] == {"insufficient_substance": 1}
    assert result.status == 4


def test_no_labels_is_a_plain_error(qajudge):
    result = qajudge("eval-precision", write("l.jsonl", good_rows(2)))
    assert result.status == 2 and "expected_kept" in result.err


def test_auc_counts_ties_as_half():
    assert auc([(1, False, 1), (2, False, 1), (2, True, 1), (3, True, 1)]) == 0.875


@pytest.mark.parametrize(
    ("hits", "trials", "expected"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_matches_newcombe_1998(hits, trials, expected):
    assert wilson(hits, trials) == pytest.approx(expected, abs=1e-4)

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from undersampled.io import spans


def cells_of(found):
    return [
        [found.data[start : start + size].decode() for start, size in zip(*row, strict=True)]
        for row in zip(found.starts, found.sizes, strict=True)
    ]


CELLS = st.sampled_from(["", "a", "é", '"a,b"', '""', '"a""b"', 'a"', '"a', ' "a"', '"a\nb"', '"'])


@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=3))
def test_a_plain_block_is_cut_as_the_csv_module_cuts_it(rows):
    text = "\n".join(map(",".join, rows))
    if (found := spans.plain_spans(text, ",", True, 2)) is not None:
        assert cells_of(found) == list(csv.reader(text.split("\n"), strict=True))


def test_quoted_cells_are_plain_and_ragged_rows_are_not():
    assert cells_of(spans.plain_spans('"a,b",1\n"",2', ",", True, 2)) == [["a,b", "1"], ["", "2"]]
    assert spans.plain_spans("a,1,2\nb", ",", True, 2) is None


LABELS = st.builds(str.__add__, st.sampled_from(["", "x" * 7, "x" * 31]), st.text("aé", max_size=2))


@pytest.mark.parametrize("slot_bits", [1, 10])
@given(st.lists(st.lists(LABELS, min_size=1), max_size=4))
def test_spellings_that_share_a_slot_or_a_beginning_stay_apart(slot_bits, blocks):
    found, expected = {}, {}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spans, "_SLOT_BITS", slot_bits)
        cache = spans.SpanCache(lambda cell: found.setdefault(cell, len(found)), int)
        for cells in blocks:
            codes = cache.of(spans.plain_spans("\n".join(cells), ",", False, 1), 0)
            assert codes.tolist() == [expected.setdefault(cell, len(expected)) for cell in cells]

import gzip

import pytest
from workflow_runs import population

from undersampled.pipeline.simulation import samples
from undersampled.pipeline.simulation.weights import read_probabilities


@pytest.fixture
def read(tmp_path):
    def read(content, *layout, **options):
        (tmp_path / "file").write_bytes(content)
        return read_probabilities(tmp_path / "file", *layout, **options).tolist()

    return read


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (b"b 3\nnull 5\nc 2\nd 0\n", {}),
        (gzip.compress(b"      2 a\n      5 b\n      3 c\n", mtime=0), {}),
        (b"site,a,b,c,d\nx,1,3,0,0\ny,4,0,2,0\n", {"layout": "samples-in-rows"}),
        (
            b"otu,x,y,z\na,1,4,9\nb,3,0,9\nc,0,2,9\n",
            {"layout": "samples-in-columns", "ignore": "z"},
        ),
        (
            b"s,w,n\nx,a,1\ny,a,4\nx,b,3\ny,c,2\n",
            {"sample_column": "s", "category_column": "w", "count_column": "n"},
        ),
        (b"2 1\n3 1\n5 1\n", {"layout": "histogram"}),
    ],
)
def test_counts_are_pooled_by_category(read, content, options):
    assert read(content, **options) == pytest.approx([0.5, 0.3, 0.2])


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (b"0.5\n0\n0.3\n0.2\n", {}),
        (b"0.500\n0.000\n0.300\n0.200\n", {}),
        (gzip.compress(b"bin,probability\n1,0.5\n2,0\n3,0.3\n4,0.2\n,\n", mtime=0), {}),
        (b"word;p\na;0,5\nb;0\nc;0,3\nd;0,2\n", {}),
        (b"0,5\n0\n0,3\n0,2\n", {"separator": "semicolon"}),
        (b"\xef\xbb\xbf 2.5 \r\n0\r\n\r\n1.5\r\n1e0", {"layout": "weights"}),
        (b'My words\n\nWeight;Word\n5;caf\xe9\n0;NA\n3;"a;b"\n2;count\n', {"layout": "weights"}),
        (b"a\tb\n9\t50\n9\t0\n9\t30\n9\t20\n", {"layout": "weights", "count_column": "b"}),
    ],
)
def test_weights_keep_their_order_and_zeros(read, content, options):
    assert read(content, **options) == pytest.approx([0.5, 0, 0.3, 0.2])


@pytest.mark.parametrize(
    ("content", "layout", "message"),
    [
        (b"0,5\n0,25\n", "weights", "decimal marks"),
        (b"word,weight\na,5\nb\nc,1\n", "weights", "row 3"),
        (b"5\n2\nmany\n", "weights", "row 3.*'many'"),
        (b"5\n-1\n", "weights", "row 2.*'-1'"),
        (b"5\n2\nnan\n", "weights", "row 3.*'nan'"),
        (b"a,0.5\nb,-0.2\nc,0.7\n", None, "row 2.*'-0.2' is negative"),
        (b"0\n0\n", "weights", "one above zero"),
        (b"a 2.5\nb 1.5\n", None, "not whole.*--layout weights"),
        (b"5\n3\n2\n", None, "more than one way"),
        (b"1 20000000\n2 5\n", "histogram", "20,000,005 categories"),
        (b"", None, "empty"),
    ],
)
def test_a_bad_file_is_refused(read, content, layout, message):
    with pytest.raises(ValueError, match=message):
        read(content, layout)


def test_empty_categories_join_a_files_population(tmp_path):
    (file := tmp_path / "counts.txt").write_text("a 1\nb 3\n")
    entry = population(family="file", path=str(file), alphabet_size=3, padding=1)
    assert entry.k == 6
    assert samples.tabulate(entry, 0)["probability"].tolist() == [0.75, 0.25, 0, 0, 0, 0]

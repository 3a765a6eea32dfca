import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from undersampled.io.options import LAYOUTS


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("oak,12\nash,3\n", "counts"),
        ("red oak 12\nash 3\nelm 1\n", "counts"),
        ("     12 red oak\n      3 ash\n", "counts"),
        ("count\n12\n3\n", "counts"),
        ("oak\nash\noak\n", "symbols"),
    ],
)
def test_a_file_that_leaves_no_doubt(read, text, layout):
    assert f" as {layout}:" in read(text).summary


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("site,oak,ash\nx,1,2\ny,3,4\n", {"samples-in-rows", "samples-in-columns"}),
        ("otu,x,y\nOTU1,1,2\nOTU2,3,4\n", {"samples-in-rows", "samples-in-columns"}),
        ("a 1 2\nb 3 4\n", {"samples-in-rows", "samples-in-columns"}),
        ("1 500\n2 30\n3 1\n", {"counts", "histogram"}),
        ("    500 1\n     30 2\n", {"counts", "histogram"}),
        ("Baumart\noak\nash\noak\n", {"symbols", "long"}),
        ("5\n3\n1\n", {"counts", "symbols"}),
        ("5\nx\n3\n", {"counts", "symbols"}),
        ("5\n3\nx\n", {"counts", "symbols"}),
        ("neuron,spikes\na,3\na,5\nb,1\n", {"counts", "long"}),
        ("site,tree\nx,oak\ny,ash\n", {"long", "symbols"}),
    ],
)
def test_any_other_gets_its_readings(refusal, text, readings):
    assert readings <= set(re.findall(r"--layout (\S+)", refusal(text)))


PIECES = ["1", "0", "12", "1.5", "a", "site", "Total", "count", "#", '"', *" ,,,;\t\n\n\n"]


@given(st.lists(st.sampled_from(PIECES)), st.sampled_from([None, *LAYOUTS]))
def test_any_text_is_read_or_refused_by_name(read, pieces, layout):
    try:
        message = read("".join(pieces), layout).summary
    except ValueError as error:
        message = str(error)
    assert message.startswith(("Read input", "input"))


def test_an_option_of_another_layout_is_refused(refusal):
    message = refusal("oak,12\nash,3\n", "counts", sample_column="1")
    assert "--sample-column does not apply to a file that is read as counts" in message

import pytest

import undersampled as us

CONTIGS = (
    "barcode,contig_id,chain,reads,raw_clonotype_id\nc1,c1_1,TRA,50,k1\nc1,c1_2,TRB,40,k1\n"
    "c2,c2_1,TRA,70,k2\nc2,c2_2,TRB,10,k2\nc3,c3_1,TRB,9,k2\nc4,c4_1,TRB,5,None\n"
)


def airr(*rows, extra="duplicate_count"):
    lines = [f"sequence_id v_call junction {extra}", *(f"s{i} {row}" for i, row in enumerate(rows))]
    return "\n".join(lines).replace(" ", "\t")


@pytest.mark.parametrize("options", [{}, {"layout": "long", "category_column": "raw_clonotype_id"}])
@pytest.mark.parametrize("nothing", ["None", ""])
def test_cells_are_counted_by_clonotype(labelled, options, nothing):
    assert labelled(CONTIGS.replace("None", nothing), **options) == {"input": {"k1": 1, "k2": 2}}


def test_blank_rows_are_no_cells(read):
    assert read(CONTIGS + ",,,,\n").only == [2, 1]


def test_a_cells_category_is_the_set_of_its_chains(labelled):
    assert labelled(CONTIGS, category_column="chain") == {"input": {"TRA;TRB": 2, "TRB": 2}}


def test_samples_and_barcodes_that_are_no_cell(labelled):
    text = "sample,barcode,is_cell,contig_id,raw_clonotype_id\na,c1,true,1,k1\nb,c1,true,1,k1\n"
    assert labelled(text + "b,c2,false,1,k1\n") == {"a": {"k1": 1}, "b": {"k1": 1}}


def test_the_clonotypes_of_two_runs_are_not_matched_by_number(write):
    files = [write(f"{run}/contigs.csv", CONTIGS) for run in "ab"]
    table = us.read_counts(files)
    assert (table.names, table.n.tolist()) == (["a/contigs", "b/contigs"], [3, 3])
    with pytest.raises(ValueError, match="numbers its clonotypes afresh"):
        us.read_counts(files, pool=True)
    with pytest.raises(ValueError, match="numbers its clonotypes afresh"):
        table.sparse()
    assert us.read_counts(files, pool=True, category_column="chain").n.tolist() == [8]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (airr("V1 TGT 3", "V2 TGT 2", "V1 TGC 1", "V1  9"), {"input": {"TGT": 5, "TGC": 1}}),
        (airr("V1 TGT ", "V2 TGT ", "V1 TGC "), {"input": {"TGT": 2, "TGC": 1}}),
        (airr("V1 TGT 1", "V1 TGC 1", extra="clone_id"), {"input": {"1": 2}}),
        (airr("V1 TGT a", "V1 TGC b", extra="repertoire_id"), {"a": {"TGT": 1}, "b": {"TGC": 1}}),
        (
            airr(
                "A TGT c1 k 9",
                "B TGC c1 k 7",
                "B TGC c2 k 4",
                extra="cell_id clone_id duplicate_count",
            ),
            {"input": {"k": 2}},
        ),
    ],
)
def test_an_airr_table_needs_no_option(labelled, text, expected):
    assert labelled(text) == expected


def test_sequences_of_no_cell_among_those_of_cells(refusal):
    assert "row 3, column 4" in refusal(airr("V1 TGT c1", "V2 TGC NA", extra="cell_id"))


def test_named_columns_make_it_a_long_table(read):
    text = airr("V1 TGT 3", "V2 TGT 2", "V1 TGT 1")
    assert read(text, category_column="junction").only == [3]
    both = {"category_column": ["junction", "v_call"]}
    assert read(text, **both).only == [2, 1]
    assert read(text, **both, count_column="duplicate_count").only == [4, 2]


def test_an_empty_duplicate_count_has_a_remedy(read, refusal):
    text = airr("V1 TGT 3", "V2 TGT ", "V1 TGC 1")
    message = refusal(text)
    assert "row 3, column 4 ('duplicate_count')" in message
    assert "--ignore 'row 3'" in message
    assert "--category-column junction" in message
    assert read(text, ignore="row 3").only == [3, 1]
    assert read(text, category_column="junction").only == [2, 1]


def test_the_older_headings_of_change_o(labelled):
    rows = "V1 TGT pre 3 7", "V1 TGC pre 2 7", "V2 TGA pre 1 8", "V1 TGT post 4 7"
    text = airr(*rows, extra="sample dupcount clone").upper()
    assert labelled(text) == {"PRE": {"7": 5, "8": 1}, "POST": {"7": 4}}


def test_molecules_count_where_duplicates_are_not_given(read):
    assert read(airr("V1 TGT 30", "V2 TGA 4", extra="umi_count")).only == [30, 4]


def test_aggregated_contigs_are_divided_by_donor(labelled):
    text = "barcode,contig_id,raw_clonotype_id,donor\nc-1,a,k1,D1\nc-2,b,k2,D2\nd-2,c,k2,D2\n"
    assert labelled(text) == {"D1": {"k1": 1}, "D2": {"k2": 2}}

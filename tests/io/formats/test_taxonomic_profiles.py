import pytest

import undersampled as us

MPA = "d__B\t9\nd__B|g__X\t9\nd__B|g__X|s__a\t5\nd__B|g__X|s__b\t4\n"
CLADES = [
    (3, 3, "U", 0, "unclassified"),
    (11, 0, "R", 1, "root"),
    (11, 0, "D", 2, "  Bacteria"),
    (11, 2, "G", 561, "    Genus, sensu lato"),
    (5, 1, "S", 562, "      a"),
    (4, 4, "S1", 83333, "        a K-12"),
    (4, 4, "S", 564, "      b"),
]


def report(extra=""):
    return "".join(
        f"{n / 0.14:6.2f}\t{n}\t{own}\t{extra}{r}\t{i}\t{name}\n" for n, own, r, i, name in CLADES
    )


RANKS = {"G": "genus", "S": "species"}
UNIQ = "# KrakenUniq v1\n\n%\treads\ttaxReads\tkmers\tdup\tcov\ttaxID\trank\ttaxName\n" + "".join(
    f"50\t{n}\t{own}\t99\t1.3\tNA\t{i}\t{RANKS.get(r, 'no rank')}\t{name}\n"
    for n, own, r, i, name in CLADES
)
BRACKEN = (
    "name\ttaxonomy_id\ttaxonomy_lvl\tkraken_assigned_reads\tadded_reads\tnew_est_reads\t"
    "fraction_total_reads\na\t562\tS\t4\t1\t5\t0.55556\nb\t564\tS\t4\t0\t4\t0.44444\n"
)
PROFILES = {
    "mpa": MPA,
    "one underscore": MPA.replace("__", "_"),
    "root and ranks between": "".join(
        f"r_root|x_life|{line}\n" for line in MPA.replace("__", "_").splitlines()
    ),
    "quotation marks": report().replace("  b", '  "b" sp.'),
    "no genera": MPA.replace("d__B|g__X\t9\n", ""),
    "spaces": MPA.replace("\t", " "),
    "semicolons": MPA.replace("|", "; "),
    "header": "#Classification\treport.txt\n" + MPA,
    "species only": MPA.partition("X\t9\n")[2],
    "kraken": report(),
    "minimizers": report("120\t80\t"),
    "kraken 1": report().replace("\tR\t", "\t-\t").replace("\tS1\t", "\t-\t"),
    "krakenuniq": UNIQ,
    "bracken": BRACKEN,
}


@pytest.mark.parametrize("options", [{}, {"rank": "species"}])
@pytest.mark.parametrize("kind", PROFILES)
def test_ranks_are_never_added_together(read, kind, options):
    assert read(PROFILES[kind], **options).only == [5, 4]


def test_another_rank(read, refusal):
    assert read(MPA, rank="genus").only == [9]
    assert read(report(), rank="genus").only == read(UNIQ, rank="genus").only == [11]
    assert "--rank: domain, genus, species" in refusal(MPA, rank="family")
    assert "no rank 'genus'" in refusal(BRACKEN, rank="genus")
    assert "--rank does not apply" in refusal("a 5\nb 4\n", rank="genus")


def test_a_report_says_what_it_left_out(read, refusal):
    assert "left out 5 reads" in read(report()).summary
    assert read(report(), ignore="a").only == [4]
    assert "leave out --layout" in refusal(report(), "samples-in-columns")
    assert "listed twice" in refusal(report() + report())


def test_an_empty_control_does_not_stop_a_batch(write):
    unclassified, root, domain, *_ = report().splitlines(keepends=True)
    files = [write("full", report()), write("blank", unclassified)]
    assert us.read_counts(files).n.tolist() == [9, 0]
    files.append(write("shallow", unclassified + root + domain))
    assert us.read_counts(files, rank="species").n.tolist() == [9, 0, 0]
    with pytest.raises(ValueError, match="different ranks"):
        us.read_counts(files)


def test_a_kingdom_within_a_kingdom(read):
    assert read("k__E\t9\nk__E|k__F\t7\nk__E|k__F|s__a\t7\nk__B\t2\n", rank="kingdom").only == [
        9,
        2,
    ]


@pytest.mark.parametrize(
    ("text", "layout"),
    [
        ("#Classification\tx\ty\nd__B\t90\t7\nd__B|s__a\t50\t7\nd__B|s__b\t40\t0\n", None),
        ("sample,d__B,d__B|s__a,d__B|s__b\nx,90,50,40\ny,7,7,0\n", "samples-in-rows"),
        (
            "name\ttaxonomy_id\ttaxonomy_lvl\tx_num\tx_frac\ty_num\ty_frac\n"
            "a\t562\tS\t50\t0.55556\t7\t1.0\nb\t564\tS\t40\t0.44444\t0\t0.0\n",
            None,
        ),
    ],
)
def test_several_samples(read, text, layout):
    assert read(text, layout).counts == {"x": [50, 40], "y": [7]}


def test_records_of_clades(read, refusal):
    text = "clade,site,reads\nd__B,x,9\nd__B|s__a,x,5\nd__B,y,2\nd__B|s__a,y,2\n"
    assert "is also in row" in refusal(text)
    columns = {"category_column": "clade", "sample_column": "site", "count_column": "reads"}
    assert read(text, **columns).counts == {"x": [5], "y": [2]}


def test_lineages_that_end_where_identification_did_are_not_nested(read):
    assert read("k__B;p__F\t7\nk__B;p__F;c__C\t5\nk__B;p__P;c__G\t4\n").only == [7, 5, 4]


def test_metaphlan_gives_no_counts(refusal):
    text = (
        "#mpa_v30\n#SampleID\tMetaphlan_Analysis\n#clade_name\tNCBI_tax_id\trelative_abundance\n"
        "k__B\t2\t100.0\nk__B|s__a\t2|562\t100.0\n"
    )
    assert "MetaPhlAn profile of relative abundances" in refusal(text)


def test_combined_kraken_reports(labelled):
    text = (
        "#Number of Samples: 2\n#gut\tgut.kreport\n#skin\tskin.kreport\n"
        "#perc\ttot_all\ttot_lvl\tgut_all\tgut_lvl\tskin_all\tskin_lvl\tlvl_type\ttaxid\tname\n"
        "100.0000\t20\t3\t11\t2\t9\t1\tG\t561\tX\n"
        "30.0000\t6\t6\t5\t5\t1\t1\tS\t562\t  a\n"
        "55.0000\t11\t11\t4\t4\t7\t7\tS\t564\t  b\n"
    )
    assert labelled(text) == {"gut": {"a": 5, "b": 4}, "skin": {"a": 1, "b": 7}}
    assert labelled(text, rank="genus") == {"gut": {"X": 11}, "skin": {"X": 9}}


@pytest.mark.parametrize("top", ["#SampleID\tMetaphlan2_Analysis", "#mpa_v30\nclade_name\tgut"])
def test_whole_percentages_of_metaphlan_are_no_counts(read, refusal, top):
    assert "MetaPhlAn" in refusal(top + "\nk__B\t100.0\nk__B|s__a\t100.0\n")
    assert read(top + "\nk__B\t250\nk__B|s__a\t200\nk__B|s__b\t50\n").only == [200, 50]

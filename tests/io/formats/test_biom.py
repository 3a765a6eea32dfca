import gzip
import io
import json
import zipfile

import h5py
import pytest

COUNTS = {"gut": {"o1": 5, "o3": 1}, "7": {"o2": 2, "o3": 3}}
FOLDER = "0b5c2f1e-7d3a-4c59-9e61-2a8f4d6b1c07"


def as_json(kind="sparse", first=5.0):
    sparse = [[0, 0, first], [2, 0, 1], [1, 1, 2], [2, 1, 3]]
    table = {
        "rows": [{"id": f"o{i}", "metadata": None} for i in (1, 2, 3)],
        "columns": [{"id": name, "metadata": {"host": "ann"}} for name in COUNTS],
        "matrix_type": kind,
        "data": sparse if kind == "sparse" else [[first, 0], [0, 2], [1, 3]],
    }
    return " " + json.dumps(table, indent=2)


def hdf5(datasets):
    content = io.BytesIO()
    with h5py.File(content, "w") as file:
        for name, values in datasets.items():
            file[name] = values
    return content.getvalue()


def as_hdf5(first=5.0, last_index=2):
    return hdf5(
        {
            "observation/ids": ["o1", "o2", "o3"],
            "sample/ids": list(COUNTS),
            "sample/metadata/host": ["ann", "ann"],
            "sample/matrix/data": [first, 1, 2, 3],
            "sample/matrix/indices": [0, 2, 1, last_index],
            "sample/matrix/indptr": [0, 2, 4],
        }
    )


def as_qza(kind="FeatureTable[Frequency]"):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(f"{FOLDER}/provenance/metadata.yaml", "type: Other\n")
        archive.writestr(f"{FOLDER}/metadata.yaml", f"uuid: {FOLDER}\ntype: {kind}\n")
        archive.writestr(f"{FOLDER}/data/feature-table.biom", as_hdf5())
    return content.getvalue()


TEXT = "# Constructed from biom file\n#OTU ID\tgut\t7\no1\t5.0\t0.0\no2\t0.0\t2.0\no3\t1.0\t3.0"
FILES = {
    "text": TEXT,
    "text with another corner": TEXT.replace("#OTU ID", "Taxon"),
    "sparse": as_json(),
    "no matrix type": as_json().replace(
        '"matrix_type": "sparse"', '"format": "Biological Observation Matrix 1.0.0"'
    ),
    "dense": as_json("dense"),
    "hdf5": as_hdf5(),
    "gzip": gzip.compress(as_hdf5()),
    "qza": as_qza(),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_form_gives_the_same_table(labelled, kind):
    assert labelled(FILES[kind]) == COUNTS
    assert list(labelled(FILES[kind], ignore=["gut", "o2"]).values()) == [{"o3": 3}]


@pytest.mark.parametrize("kind", ["sparse", "hdf5", "qza"])
def test_pooling_by_the_tables_own_metadata(labelled, kind):
    assert labelled(FILES[kind], pool_by="host") == {"ann": {"o1": 5, "o2": 2, "o3": 4}}


def test_a_sample_may_be_named_like_a_measurement(labelled):
    assert list(labelled(TEXT.replace("gut", "Days3"))) == ["Days3", "7"]


@pytest.mark.parametrize("make", [lambda first: as_json(first=first), as_hdf5])
@pytest.mark.parametrize(("value", "reason"), [(0.5, "not whole"), (-1, "negative")])
def test_a_value_that_is_no_count(refusal, make, value, reason):
    assert f"sample 'gut', category 'o1': {value} is {reason}" in refusal(make(value))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (as_json()[:-20], "not a valid BIOM"),
        (as_hdf5(last_index=9), "not a valid BIOM"),
        (as_hdf5()[:900], "damaged"),
        (as_qza()[:-30], "damaged"),
        (as_qza("Phylogeny[Rooted]"), "QIIME 2 archive of type Phylogeny[Rooted]"),
        (as_qza("FeatureTable[PresenceAbsence]"), "FeatureTable[Frequency] is needed"),
        (hdf5({"obs/_index": ["a"]}), "AnnData"),
        (hdf5({"matrix/barcodes": ["a"]}), "10x HDF5"),
        (hdf5({"GRCh38/barcodes": ["a"]}), "10x HDF5"),
        (as_qza()[:-6] + b"\0\0\0\x7f\0\0", "damaged"),  # where the directory is said to start
    ],
    ids=range(10),
)
def test_other_files_are_named_rightly(refusal, content, message):
    assert message in refusal(content)


def test_numeric_names_and_a_taxonomy(read):
    found = read(
        "# Constructed from biom file\n#OTU ID\t101\t102\ttaxonomy\n"
        "4479944\t2.0\t0.0\tk__Bacteria; p__Firmicutes\n17\t1.0\t5.0\tUnassigned\n"
    )
    assert found.counts == {"101": [2, 1], "102": [5]}

"""QIIME 2 artifacts: a zip file with one folder, which holds metadata.yaml and the data."""

import io
import re
import zipfile

from undersampled.io.formats import biom
from undersampled.io.formats.unread import refusal
from undersampled.io.samples import Samples
from undersampled.io.source import ZIP_FAULTS, Source
from undersampled.io.wording import Refusal

_FOLDER = rb"(?s)PK\x03\x04.{26}[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/"


def matches(source: Source) -> bool:
    """Whether it is a zip file whose folder is named by a UUID, or holds a feature table."""
    is_zip = source.data.startswith(b"PK\x03\x04")
    return is_zip and bool(
        re.match(_FOLDER, source.data) or b"/data/feature-table.biom" in source.data
    )


def read(source: Source) -> Samples:
    """A table of frequencies is a BIOM table in HDF5."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(source.data))
        folder = archive.namelist()[0].partition("/")[0]
        source.check_size(sum(part.file_size for part in archive.infolist()))
        found = re.search(r"(?m)^type: *(\S+)", archive.read(f"{folder}/metadata.yaml").decode())
        kind = found[1] if found else "unknown"
        if is_table := re.match(r"FeatureTable\[(Relative)?Frequency\b", kind):
            source.data = archive.read(f"{folder}/data/feature-table.biom")
    except Refusal:
        raise
    except ZIP_FAULTS as error:
        raise source.error(f"the QIIME 2 archive is damaged or incomplete ({error})") from None
    if not is_table:
        what = f"a QIIME 2 archive of type {kind}"
        raise refusal(source, what, "A FeatureTable[Frequency] is needed")
    return biom.read_hdf5(source)

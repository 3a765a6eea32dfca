import io

import pytest

import undersampled as us


class Read:
    """What the reader made of a text: `counts` maps each sample to its counts, largest first."""

    def __init__(self, content, layout=None, **options):
        data = content.encode() if isinstance(content, str) else content
        samples = us.read_counts(io.BytesIO(data), layout, **options)
        self.summary = samples.summary
        self.counts = {
            name: [int(c) for c, b in zip(f.counts, f.bins, strict=True) for _ in range(int(b))][
                ::-1
            ]
            for name, f in zip(samples.names, samples, strict=True)
        }

    @property
    def only(self):
        (counts,) = self.counts.values()
        return counts


@pytest.fixture(scope="session")
def read():
    return Read


@pytest.fixture(scope="session")
def refusal():
    def message(*args, **options):
        with pytest.raises(ValueError, match=r"^input\b") as caught:
            Read(*args, **options)
        return str(caught.value)

    return message


@pytest.fixture(scope="session")
def labelled():
    """Read files, or one content, as {sample: {category: count}} without the zeros."""

    def as_dicts(files, layout=None, **options):
        if isinstance(files, str | bytes):
            files = io.BytesIO(files.encode() if isinstance(files, str) else files)
        table = us.read_counts(files, layout, **options)
        return {
            name: {label: n for label, n in zip(table.categories, row, strict=True) if n}
            for name, row in zip(table.names, table.sparse().toarray().tolist(), strict=True)
        }

    return as_dicts


@pytest.fixture
def write(tmp_path):
    def written(name, content):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return written

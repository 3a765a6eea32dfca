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

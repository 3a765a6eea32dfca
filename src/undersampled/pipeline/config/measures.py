"""The settings of the study of information, divergence, diversity and differences."""

from undersampled.pipeline.config.fields import Replicates, SampleSizes, Section


class Measures(Section):
    """The error and hit rate of the measures other than entropy, and an example on spike words."""

    sample_sizes: SampleSizes = [100, 300, 1000, 3000, 10_000]  # noqa: RUF012
    """The values of N, from 1 to 1e12."""
    replicates: Replicates = 40
    """Samples for each measure at each N, up to 100,000."""
    trials: SampleSizes = [10, 30, 100, 300, 1000, 3000]  # noqa: RUF012
    """In the example on spike words, the numbers of trials of each stimulus."""
    experiments: Replicates = 15
    """In that example, how many experiments are simulated at each number of trials."""

"""The settings of the figures that take up the second paper's future work."""

from typing import Annotated

from pydantic import Field

from undersampled.dominance.checks import MOST_DRAWS
from undersampled.pipeline.config.fields import Ascending, NotEmpty, Section, Whole
from undersampled.simulate.prior_means import MOST_CATEGORIES

Categories = Annotated[list[Annotated[Whole, Field(ge=2, le=MOST_CATEGORIES)]], NotEmpty, Ascending]
SampleSizes = Annotated[list[Annotated[Whole, Field(ge=1, le=MOST_DRAWS)]], NotEmpty, Ascending]


class Extensions(Section):
    """The largest safe strength under other criteria and other prior means. Safe means that it
    reaches `decampos2011.target_coverage`."""

    criteria_categories: Categories = Field(default=[2, 3, 5, 10, 30, 100, 300, 1000])
    """The values of k at which the four criteria are compared, up to 100,000."""
    criteria_sample_sizes: SampleSizes = Field(default=[100, 1000])
    """The values of N at which they are compared, a panel each, up to 10,000."""
    mean_categories: Categories = Field(default=[2, 3, 10, 100])
    """The values of k that get a curve as the prior mean leaves the uniform."""

import pandas as pd
import pytest
from figure_checks import LONG_NAME, assert_nothing_overlaps_or_is_clipped
from workflow_runs import settings

from undersampled.pipeline.simulation import samples
from undersampled.pipeline.simulation.estimates import estimate
from undersampled.studies.comparison import figures, score_tables
from undersampled.studies.comparison.scores import score

ZIPFS = [{"family": "zipf", "exponent": n, "name": f"{n} {LONG_NAME}"} for n in range(5)]
MANY = ["pym", "nsb", "plugin", "chao_shen", "grassberger", {"method": "james_stein", "name": "$"}]


@pytest.mark.parametrize(
    ("distributions", "estimators", "sizes", "replicates", "in_headline"),
    [
        (ZIPFS, MANY, [2, 100], 5, 4 * 5 * 2),
        ([{"family": "uniform"}], ["pym"], [1], 1, 1),  # every estimate is infinite
        ([{"family": "zipf", "exponent": 2000}], ["plugin"], [10, 20], 2, 2),  # every one is exact
    ],
)
def test_odd_studies_are_drawn_and_tabulated(
    distributions, estimators, sizes, replicates, in_headline
):
    study = settings(study={"distributions": distributions, "estimators": estimators}).study
    tested, parts = [entry.resolve(100) for entry in study.distributions], []
    for entry in tested:
        probabilities = samples.tabulate(entry, 0)["probability"].to_numpy()
        options = {"population": entry, "sample_sizes": sizes, "seed": 0, "redraw": False}
        drawn = samples.draw(probabilities, f"1-{replicates}", **options)
        chosen = study.estimators_for(100)
        parts.append(estimate(*drawn, distribution=entry.id, k=100, estimators=chosen))
    names = {entry.id: entry.label for entry in study.estimators}
    scores = score(pd.concat(parts), tested, names, study.level)

    figure, data = figures.draw_headline(scores)
    assert len(data) == in_headline
    assert_nothing_overlaps_or_is_clipped(figure)
    assert_nothing_overlaps_or_is_clipped(figures.draw_score(scores, "bias")[0])
    assert score_tables.show_by_size(scores)[0].shape == (
        len(tested) * (1 + len(names)),
        1 + len(sizes),
    )
    assert len(score_tables.show_summary(score_tables.summarise(scores))) == len(names)

import pandas as pd
import pytest
from figure_checks import LONG_NAME, assert_nothing_overlaps_or_is_clipped
from workflow_runs import settings

from undersampled.pipeline.simulation import samples
from undersampled.pipeline.simulation.estimates import estimate
from undersampled.studies.comparison import error_map, figures, score_tables
from undersampled.studies.scoring import score_entropies

ZIPFS = [{"family": "zipf", "exponent": n, "name": f"{n} {LONG_NAME}"} for n in range(5)]
MANY = ["pym", "nsb", "plugin", "chao_shen", "grassberger", {"method": "james_stein", "name": "$"}]


def scored(distributions, estimators, sizes, replicates, **keys):
    study = settings(study={"distributions": distributions, "estimators": estimators, **keys}).study
    tested, parts = [entry.resolve(100) for entry in study.distributions], []
    for entry in tested:
        probabilities = samples.tabulate(entry, 0)["probability"]
        options = {"population": entry, "sample_sizes": sizes, "seed": 0, "redraw": False}
        drawn = map(pd.DataFrame, samples.draw(probabilities, f"1-{replicates}", **options))
        chosen = study.estimators_for(100)
        parts.append(estimate(*drawn, distribution=entry.id, k=100, estimators=chosen))
    names = {entry.id: entry.label for entry in study.estimators}
    scores, sweep = (
        score_entropies(pd.concat(parts, ignore_index=True), tested, names),
        study.sweep(100),
    )
    return scores.assign(level=study.level, **sweep.columns(scores)), sweep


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
    scores, sweep = scored(distributions, estimators, sizes, replicates)
    figure, data = figures.draw_headline(scores, sweep)
    assert len(data) == in_headline
    assert_nothing_overlaps_or_is_clipped(figure)
    assert_nothing_overlaps_or_is_clipped(figures.draw_score(scores, "bias", sweep)[0])
    assert score_tables.show_by_size(scores)[0].shape == (
        len(distributions) * (1 + len(estimators)),
        1 + len(sizes),
    )
    assert len(score_tables.show_summary(score_tables.summarise(scores))) == len(estimators)


def test_a_sweep_is_drawn_against_its_setting_on_shared_scales():
    priors = ["nsb", {"method": "dirichlet", "beta": [1, 0.01]}]
    scores, sweep = scored(
        [{"family": "zipf", "exponent": [0, 2]}], priors, [30], 5, against="beta"
    )
    figure, data = figures.draw_score(scores, "bias", sweep)
    even, steep = figure.axes
    assert even.get_ylim() == steep.get_ylim()
    own = data.query("exponent == 2").set_index("beta")["bias_bits"]
    assert steep.containers[0].lines[0].get_xydata().tolist() == [[b, own[b]] for b in (0.01, 1)]
    assert_nothing_overlaps_or_is_clipped(figure)

    figure, _ = error_map.draw(scores, sweep, sweep.map)
    best = figure.axes[0].lines[0].get_ydata()  # the row of the exponent, for each prior
    assert best.tolist() == [1.5, 0.5]
    assert_nothing_overlaps_or_is_clipped(figure)

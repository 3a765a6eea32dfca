# What a run prints. As a module, the workflow leaves that to its caller.

from undersampled.pipeline.console import BriefConsole
from undersampled.pipeline.records import forget_deleted
from undersampled.pipeline.storage import leftovers, require_room

CONSOLE = BriefConsole(lambda: workflow.dryrun or workflow.output_settings.verbose)
for handler in logger.handlers:
    if handler.name == "DefaultStreamHandler" and workflow.modifier.is_main_snakefile():
        handler.addFilter(CONSOLE)


def closing_words():
    results = Path(RESULTS)
    if not (results / "index.html").exists():
        return f"The results are in {results}. A run without a target also writes index.html."
    from undersampled.io.csvfiles import read_csv  # pandas would slow every start
    from undersampled.studies.claims.judging import tally

    counts = tally(read_csv(results / "claims.csv"))
    verdicts = ", ".join(f"{count} {verdict}" for verdict, count in counts.items())
    return f"Of {sum(counts.values())} claims: {verdicts}.\nOpen {results / 'index.html'}"


onstart:
    require_room(RESULTS)
    logger.info(f"Running {len(workflow.dag)} jobs. Their logs are in {RESULTS}/logs.")
    CONSOLE.is_running = True


onsuccess:
    forget_deleted(Path(RESULTS))
    if left := leftovers(Path(RESULTS), targets()):
        heading = "Left over from an earlier config, and not deleted:"
        logger.warning("\n    ".join([heading, *map(str, left)]))
    if not workflow.output_settings.quiet:
        print(closing_words(), file=sys.stderr)


onerror:
    logger.error(CONSOLE.errors())
    # More than at the start, since Snakemake has just deleted the failed job's outputs.
    require_room(RESULTS, megabytes=50)

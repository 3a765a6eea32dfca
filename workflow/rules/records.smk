# Keep every result current. This applies to all the rules above, so that none can forget it.
#
# Snakemake keeps its own records in the working directory, and takes a file without one for
# current. Ours live in the results folder. A job whose record does not match is forced to run.

from functools import wraps

from snakemake.iocontainers import Wildcards

from undersampled.pipeline.digests import code_digest
from undersampled.pipeline.records import Job
from undersampled.pipeline.storage import files_named_in, refuse_to_overwrite

# A module may be given a prefix for all its paths.
located = workflow.modifier.path_modifier.modify


def job_of(watched, wildcards, inputs):
    outputs = [str(file) for file in watched.expand_output(wildcards)[0]]
    named = Wildcards(fromdict=wildcards)
    params = {
        name: value(named) if callable(value) else value for name, value in watched.params.items()
    }
    draws = any(file.endswith(".png") for file in outputs)
    code = code_digest(Path(watched.snakefile).parent / watched.script, draws=draws)
    return Job(
        Path(located(f"{RESULTS}/", "output")),
        [str(file) for file in inputs],
        outputs,
        params,
        code,
    )


def keep_records(watched):
    expand_input, run = watched.expand_input, watched.run_func

    def expand_input_and_check(wildcards, **options):
        expanded = expand_input(wildcards, **options)
        job = job_of(watched, wildcards, expanded[0])
        if any(map(os.path.exists, job.outputs)) and (reason := job.why_stale()):
            workflow.dag.forcefiles.update(job.outputs)
            logger.info(f"Out of date, since {reason}: {job.outputs[0]}", extra={"is_detail": True})
        return expanded

    @wraps(run)
    def run_and_record(input, output, params, wildcards, *others):
        job = job_of(watched, dict(wildcards.items()), input)
        job.withdraw_summaries()
        run(input, output, params, wildcards, *others)
        job.record(RUN)

    watched.expand_input, watched.run_func = expand_input_and_check, run_and_record
    name = "/".join(
        [watched.name, *(f"{{{wildcard}}}" for wildcard in sorted(watched.wildcard_names))]
    )
    watched.log_modifier = workflow.modifier.path_modifier
    watched.set_log(f"{RESULTS}/logs/{name}.log")


refuse_to_overwrite(
    [*files_named_in(SETTINGS), *workflow.configfiles],
    [located(file, "output") for file in targets()],
)
for own in own_rules():
    keep_records(own)

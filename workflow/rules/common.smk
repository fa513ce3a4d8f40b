# The plan, and what all rules share.
#
# The plan alone decides what is stale, by content. A current job's inputs are `ancient`, so that
# Snakemake ignores their times; a stale job gets one more input, which is newer than any output.

from effcap.pipeline.build import STALE_MARKER, Build, plain_errors
from effcap.pipeline.device import processors

# So that a bare `snakemake publish` runs. In a profile, this would also cap a cluster's jobs.
if workflow.resource_settings.cores is None and workflow.resource_settings.nodes is None:
    workflow.resource_settings.cores = workflow.global_resources["_cores"] = 1

train_resources = workflow.resource_settings.overwrite_resources.get("train", {})
build = Build(
    workflow.basedir,
    config,
    in_conda=any(m.name == "CONDA" for m in workflow.deployment_settings.deployment_method),
    jobs_get_a_gpu="gpu" in train_resources or "gres" in train_resources,
    submitted=not workflow.is_main_process,
)
plan = build.plan

# More training jobs than processors only push each other out of the cache. A cluster's jobs are
# not counted, and `--resources processors=N` sets another limit.
if "processors" not in workflow.global_resources:
    workflow.register_resource("processors", processors())


resource_scopes:
    processors="local",


shell.prefix(build.shell_prefix().replace("{", "{{").replace("}", "}}"))
RUN = "python3 {params.command} 2>&1 | tee {log:q}"
ENVIRONMENT = str(Path(workflow.basedir, "envs", "effcap.yaml"))
LIGHT = {"mem_mb": build.growing(1000), "runtime": build.growing(10)}


onstart:
    build.start(jobs_run_here=workflow.local_exec)
    if workflow.local_exec:
        # The limiter starts one more endless timer with each finished job, which came to a fifth
        # of a core. It is meant for cluster queues, and no option turns it off.
        workflow.scheduler.job_rate_limiter = None


def inputs_of(job):
    if job.receipt in build.stale:
        return [*job.needs, STALE_MARKER]
    # Snakemake does not wait for an ancient input, so a forced job must not have any.
    forced = workflow.dag_settings.forceall or workflow.dag_settings.forcerun
    return job.needs if forced else [ancient(receipt) for receipt in job.needs]


def deferred_inputs_of(job):
    """What is forced is not known until the Snakefile has been read."""
    return lambda wildcards: inputs_of(job)


def planned(rule, question):
    """A function of wildcards that asks `question` about the job that they name."""

    def answer(wildcards):
        with plain_errors():
            return question(build.job(rule, wildcards.name))

    return answer


def reported(job, study, subcategory, pattern):
    """The job's files, with those that match `pattern` shown by `snakemake --report`."""
    files = list(job.files)
    for index, file in enumerate(map(Path, files)):
        if file.match(pattern):
            files[index] = report(
                str(file),
                caption=f"../report/{subcategory.lower()}.rst",
                category=plan.studies[study].title,
                subcategory=subcategory,
                labels={"name": file.stem},
            )
    return files

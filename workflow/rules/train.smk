# The jobs whose results are stored under a key. Snakemake sees only their receipts, so that it
# never deletes a finished run.


rule data:
    input:
        planned("data", inputs_of),
    output:
        "results/receipts/data/{name}.json",
    log:
        "logs/data/{name}.log",
    priority: 10_000
    localrule: True
    conda:
        ENVIRONMENT
    resources:
        mem_mb=build.growing(build.general.job_memory_mb),
        runtime=LIGHT["runtime"],
    params:
        command=planned("data", build.command),
    shell:
        RUN


rule train:
    input:
        planned("train", inputs_of),
    output:
        "results/receipts/train/{name}.json",
    log:
        "logs/train/{name}.log",
    priority: planned("train", build.priority)
    conda:
        ENVIRONMENT
    threads: 1  # sums come out differently on more
    resources:
        mem_mb=build.growing(build.general.job_memory_mb),
        runtime=build.growing(build.general.job_minutes),
        processors=1,
        gpu=planned("train", lambda job: 1 if job.arguments["device"] == "cuda" else None),
    params:
        command=planned("train", build.command),
    shell:
        RUN

# What comes before any study: the run's lock, digests of the code, and downloads.
# Reads: data/sources.yaml and the library's source. Writes: data/raw/ and results/.code/.

from filelock import FileLock, Timeout
from snakemake.io import IOFile

from pickworth.core.written import inherit_results
from pickworth.runner.digest import code_digest
from pickworth.runner.unfinished import forget_unfinished, outdate_unfinished

# The system frees this lock when a run dies; Snakemake's own would block the next run.
RUN_LOCK = FileLock(".snakemake/run.lock", blocking=False)


onstart:
    try:
        RUN_LOCK.acquire()
    except Timeout:
        sys.exit("Another run is at work in this folder. Wait for it to end.")
    forget_unfinished()
    inherit_results()


onsuccess:
    from pickworth.core.reporting.site import link_site

    link_site()
    RUN_LOCK.release()


onerror:
    outdate_unfinished(lambda name: workflow.persistence.cleanup_metadata(IOFile(name)))
    RUN_LOCK.release()


localrules:
    code_stamp,
    download,


rule code_stamp:
    output:
        code("{module}"),
    log:
        "logs/code/{module}.log",
    conda:
        "../../environment.yml"
    params:
        digest=lambda wildcards: code_digest(wildcards.module),
    shell:
        "echo {params.digest} | tee {output:q} > {log:q}"


rule download:
    output:
        copies=raw("{name}"),
    log:
        "logs/download/{name}.log",
    params:
        call="core.sources:fetch",
        name=lambda wildcards: wildcards.name,
    run:
        step(input, output, params, log)

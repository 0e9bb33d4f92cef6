cores: all
# A run that was killed redoes whatever it had half done.
rerun-incomplete: true
# The default scheduler starts a solver for every round of jobs.
scheduler: greedy
# workflow/rules/setup.smk takes a lock that a killed run cannot leave behind.
nolock: true
# A rule's `run` only waits for its job's own process, so it needs no second Snakemake.
force-use-threads: true

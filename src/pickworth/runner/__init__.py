"""All that knows of Snakemake: starting it, its progress, its steps and the code digest."""

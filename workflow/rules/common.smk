# The names and functions that every study's rules share.

from pickworth.files import PIPELINE
from pickworth.runner.forks import run_job
from pickworth.runner.unfinished import Job


# The last good results stay until new ones exist. Without this, a job begins by deleting them.
outputflags:
    update,


def step(*files_and_params):
    """Run the library function that the rule's `call` names."""
    run_job(Job.begin(*files_and_params, settings.model_dump(mode="json")))


def raw(name):
    return f"data/raw/{name}"


def code(module):
    """A file that changes with that part of the library or anything it imports.

    It is never committed, so a first run computes even the results that git brought along.
    """
    return f"results/.code/{module}.txt"


def section(*names):
    """Settings as plain values, which Snakemake compares between runs."""
    values = settings.model_dump(mode="json", include=set(names))
    return values[names[0]] if len(names) == 1 else values


def tables(study, *names):
    """Named outputs for CSV files."""
    return {name: f"results/{study}/{name}.csv" for name in names}


def fits(*files):
    """Named outputs for fits that the commands use, such as "yield-qb.csv", named yield_qb."""
    return {file.split(".")[0].replace("-", "_"): f"results/charts/{file}" for file in files}


def figures(study, *names, folder="figures"):
    """Named outputs for figures: each is saved as SVG, with PDF and PNG copies beside it."""
    stems = {name: f"results/{study}/{folder}/{name}" for name in names}
    return {
        **{name: report(f"{stem}.svg", category=study) for name, stem in stems.items()},
        "copies": [f"{stem}.{suffix}" for stem in stems.values() for suffix in ("pdf", "png")],
    }


def report_inputs(notebook, results, data, library=None):
    """Inputs of a report: its notebook, the results that it shows and the data behind them."""
    return {
        "notebook": str(PIPELINE / "notebooks" / f"{notebook}.ipynb"),
        "results": results,
        "data": data,
        "code": [code(library or notebook), code("core.reporting")],
    }


def report_outputs(study):
    return {
        "report": report(f"results/{study}/report.html", category=study),
        "merged_config": f"results/{study}/config.yaml",
        "summary": f"results/{study}/summary.json",
        "macros": f"results/{study}/numbers.tex",
    }

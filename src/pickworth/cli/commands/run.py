import typer

OPTIONS = {
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
    "options_metavar": "[TARGET] [SNAKEMAKE OPTIONS]",
}


def command(context: typer.Context) -> None:
    """Build a study, with its report, in this folder.

    TARGET is paper (the default), latest, example, market, outcomes, ratings, boxscore, winprob,
    dynasty, audit or all. Further arguments go to Snakemake.
    """
    from pickworth.runner.launch import run_workflow

    raise typer.Exit(run_workflow(context.args))

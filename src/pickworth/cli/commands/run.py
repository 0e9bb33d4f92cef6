import typer

from pickworth.core.studies import DEFAULT_TARGET, studies

OPTIONS = {
    "context_settings": {"allow_extra_args": True, "ignore_unknown_options": True},
    "options_metavar": "[TARGET] [--verbose] [SNAKEMAKE OPTIONS]",
    "help": "Build a study, with its report, in this folder.\n\n"
    f"TARGET is all, or one of: {', '.join(studies())}. The default is {DEFAULT_TARGET}. "
    "--verbose shows Snakemake's own output, and further arguments go to Snakemake.",
}


def command(context: typer.Context) -> None:
    from pickworth.cli.output import wrapped
    from pickworth.core.reporting.summaries import FRONT_PAGE, summaries
    from pickworth.runner.launch import is_ordinary, run_workflow, studies_asked_for

    if status := run_workflow(context.args):
        raise typer.Exit(status)
    if not is_ordinary([word for word in context.args if word != "--verbose"]):
        return
    built = [each for each in summaries() if each.study.name in studies_asked_for(context.args)]
    if len(built) == 1:
        print(f"{built[0].title}\n\n{wrapped(built[0].finding)}\n\nReport: {built[0].report}")
    elif built:
        print(*(f"{each.report}: {each.title}" for each in built), sep="\n")
        print(f"\nTheir findings are on the front page: {FRONT_PAGE}")

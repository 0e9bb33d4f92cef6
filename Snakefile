import sys

from pickworth.core.config.load import load_config
from pickworth.core.errors import UserError
from pickworth.core.studies import DEFAULT_TARGET, studies

try:
    settings = load_config(overrides=config)
except UserError as error:
    sys.exit(str(error))


include: "workflow/rules/common.smk"
include: "workflow/rules/setup.smk"
include: "workflow/rules/trades.smk"
include: "workflow/rules/chain.smk"
include: "workflow/rules/games.smk"


STUDIES = list(studies())

for study in STUDIES:

    include: f"workflow/rules/{study}.smk"


# A target asks for its report and all that the report shows, so a deleted figure comes back.
REPORTS = {study: getattr(rules, f"{study}_report") for study in STUDIES}
WANTED = {study: [*step.input, *step.output] for study, step in REPORTS.items()}

for study in STUDIES:

    rule:
        name:
            study
        default_target: study == DEFAULT_TARGET
        input:
            WANTED[study],


rule all:
    input:
        *WANTED.values(),

# One table of trades from every source.
# Reads: the sources chosen under `trades` in the config, data/trades/, data/corrections.csv and
# nflverse's draft_picks.csv. Writes: results/trades/.

from pickworth.draft.trades import inputs as trade_inputs

try:
    TRADE_FILES = trade_inputs.trade_files(settings.trades)
except UserError as error:
    sys.exit(str(error))


rule trades:
    input:
        files=[str(path) for path in TRADE_FILES.values()],
        selections=[str(path) for path in trade_inputs.selection_files(settings.trades)],
        corrections=[str(path) for path in trade_inputs.correction_files()],
        code=[code("draft.trades.steps"), *map(str, trade_inputs.round_records())],
    output:
        **tables("trades", "trades", "quality", "summary"),
    log:
        "logs/trades/reconcile.log",
    params:
        call="draft.trades.steps:reconcile_sources",
        names=list(TRADE_FILES),
        # Snakemake would not notice a file replaced by an older one.
        code=trade_inputs.own_digests(TRADE_FILES),
        settings=section("trades"),
    run:
        step(input, output, params, log)

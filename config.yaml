# Seeds every random draw
seed: 2025

# The market chart and the leaderboard
market:
  # The first season that the leaderboard scores
  first_scored: 2014
  # Candidates: prior sd of the share of Johnson's bend
  johnson_room: [0.5, 0.0]
  # Candidates: prior sd of each spline coefficient
  spline_room: [0.05, 0.25]
  # Candidates: seasons in which a trade's weight halves; null for never
  half_lives: [null, 5.0]
  # Resamples for the chart, keep rate and premium
  replicates: 1000
  # Seasons in each rolling window
  window: 6

# What picks yield
outcomes:
  # The first draft whose careers count
  first_class: 1994
  # Seasons that must have passed before a class's careers count
  career_seasons: 12
  # Years before second contracts count; 5 covers the fifth-year option
  contract_years: 5
  # A bust's second contract is this share of the cap or less
  bust: 0.005
  # An elite one is this share or more (Brill and Wyner: 0.15)
  elite: 0.1
  # A star gets this share of his position's top five, or more
  star: 0.75
  # Resamples of the players, for the 95% intervals
  replicates: 1000

# What veterans cost
players:
  # The first season whose trades count; statistics begin in 2013
  first_season: 2014
  # The first season that is priced from earlier ones
  first_tested: 2017

# The draft paper
paper:
  # The first and last draft to fit
  seasons: [2006, 2023]
  # Resamples in the as-published run
  published_replicates: 100
  # Reruns of the as-published fit from a nudged start
  nudged_starts: 30
  # The relative size of that nudge
  nudge: 1.0e-08

# The fits of paper, latest and example, and of the fit command
fit:
  # Any of weibull, exponential, power and spline; reports add weibull
  curves: [weibull]
  # Any of lP (P from 1 to 10), huber, student, quantile:Q; reports add l1 and l2
  losses: [l1, l2]
  # The paper's p: a package is worth (sum of v^p)^(1/p)
  package_norm: 1.0
  # fast, or the paper's l-bfgs-b (far slower in the bootstrap)
  optimizer: fast
  # Where the Weibull's lambda and beta start
  start: [0.146, 0.698]
  # The cap on L-BFGS-B's iterations
  max_iterations: 1000

# Their intervals
bootstrap:
  # Resamples of the trades, for the intervals
  replicates: 10000
  # The coverage of each interval
  level: 0.95
  # Jobs that share the replicates; never changes a result
  jobs: 2

# Fits to compare with the first, by name. Keys: curve, loss, seasons, sources, future_picks
experiments:
  weibull-l1: {}
  weibull-l2: {loss: l2}
  weibull-huber: {loss: huber}
  weibull-student: {loss: student}
  weibull-quantile: {loss: 'quantile:0.75'}
  exponential-l1: {curve: exponential}
  exponential-l2: {curve: exponential, loss: l2}
  exponential-huber: {curve: exponential, loss: huber}
  exponential-student: {curve: exponential, loss: student}
  exponential-quantile: {curve: exponential, loss: 'quantile:0.75'}
  power-l1: {curve: power}
  power-l2: {curve: power, loss: l2}
  power-huber: {curve: power, loss: huber}
  power-student: {curve: power, loss: student}
  power-quantile: {curve: power, loss: 'quantile:0.75'}
  spline-l1: {curve: spline}
  spline-l2: {curve: spline, loss: l2}
  spline-huber: {curve: spline, loss: huber}
  spline-student: {curve: spline, loss: student}
  spline-quantile: {curve: spline, loss: 'quantile:0.75'}
  before-2011: {seasons: [null, 2010]}
  from-2011: {seasons: [2011, null]}
  future-picks: {future_picks: true}

# The trades behind latest and market
trades:
  # Any of nflverse, paper (its file) and ledger (ours, from 2024)
  sources: [nflverse, paper, ledger]
  # The first and last season, as in 2015-2025; null for all
  seasons: null
  # Your own files of trades, besides those in data/trades/
  files: []
  # Your own value charts, besides those in data/charts/
  charts: []

# Team ratings and draft slots
ratings:
  # Seasons on which the forecasts are scored
  test_seasons: [2015, 2025]
  # Seasons of weekly player statistics behind quarterbacks' form
  passing_seasons: [2013, 2025]
  # Seasons played out for each draft's slots
  simulations: 4000
  # The day of the report's draft slots; null is after the latest result
  as_of: null

# The box-score metric
boxscore:
  # The season to study; Paik used 2013
  season: 2013
  # Weights and passers are followed from 2009 to this
  last_season: 2024
  # Games held out in each split
  test_games: 56
  # Random splits for the linear models
  splits: 200
  # How many of them the tree models get
  tree_splits: 8
  # Resamples behind the averaged model
  resamples: 100
  # Trees in each forest of the ensemble
  trees: 50
  # Most rounds of boosting
  boosting_rounds: 600
  # The learning rate of boosting
  boosting_rate: 0.02
  # Passes in a season to be rated
  min_attempts: 224
  # Resamples of passers per interval
  bootstrap: 2000

# Win probability
winprob:
  # Seasons that the study's model is fitted on
  train_seasons: [2010, 2016]
  # The season that gets the full evaluation
  test_season: 2017
  # The last season scored, and the last that the commands' model learns from
  last_season: 2025
  # Score playoff games too; the thesis did not
  playoffs: false
  # nflverse's id of the game to chart
  example_game: 2017_11_WAS_NO
  # λ of TD(λ); at 1 the model learns from results alone
  trace_decay: 0.85
  # Units in the network's first layer
  width: 32
  # Rounds of training, each on 300,000 plays at most
  epochs: 16
  # Trees in the Lock-Nettleton style forest
  trees: 50
  # Resamples of games per interval
  bootstrap: 2000

# Dynasty trades
dynasty:
  # The last season of scores that the study reads
  last_season: 2025
  # The draft year that the correction is fitted on
  fix_year: 2021
  # Jobs that share a year's leagues; never changes a result
  jobs: 2
  # Leagues from the 2021-23 boards
  test_bed:
    # Leagues a year; half are superflex
    leagues: 24
    # Random trades in each league
    trades_per_league: 300
    # Teams in a league
    teams: 12
    # Teams that make the playoffs
    playoff_places: 6
    # Players on a roster
    roster_limit: 24
    # Futures behind each prediction; best a multiple of 60
    futures: 120
    # Replays of the real seasons
    replays: 16
    # Seasons played in each replay
    schedules: 1024
  # How far managers err
  managers:
    # The spread, in logs, of a weekly misjudgement of a player
    lineup_error: 0.15
    # The same in rookie drafts, cuts and waiver claims
    ranking_error: 0.15
  # The audit of the test bed
  search:
    # The fewest rows in a slice, leaf or cluster
    min_size: 300
    # SliceLine's weight on a slice's error, against its size
    alpha: 0.95
    # Slices that each search carries forward
    top: 10
    # SliceFinder's floor on Cohen's d
    min_effect: 0.2
    # Levels of the tree
    tree_depth: 3
    # The worst share of rows, which k-means clusters
    error_share: 0.15
    # The rate of false discoveries allowed
    level: 0.05

# Error discovery on our own models
audit:
  # Random pick trades to value and replay
  trades: 21600
  # Runs of draft classes that serve as their folds
  eras: 3
  # Win-probability forecasts drawn from each game
  plays_a_game: 30
  # The four discovery methods
  search:
    # The fewest rows in a slice, leaf or cluster
    min_size: 300
    # SliceLine's weight on a slice's error, against its size
    alpha: 0.95
    # Slices that each search carries forward
    top: 10
    # SliceFinder's floor on Cohen's d
    min_effect: 0.2
    # Levels of the tree
    tree_depth: 3
    # The worst share of rows, which k-means clusters
    error_share: 0.15
    # The rate of false discoveries allowed
    level: 0.05

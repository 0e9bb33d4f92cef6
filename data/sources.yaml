# Every file that the pipeline downloads, by its path under data/raw/. Credit is in docs/data.md.
#
# A pinned file must have its sha256. The publisher overwrites a `rolling` one, so it must only have
# the `columns` and cover the `seasons`; its sha256 is of the copy behind the committed results.
# The `columns` are those that a reader needs. Where the `url` fails, a `stand_in` is taken with a
# notice: the publisher's own copy, whose bytes differ, so that it must only have the `columns`.

brill-wyner/data_draft_trades_m24_Chris.csv:
  url: https://raw.githubusercontent.com/snoopryan123/NFL_draft_chart_Ryan/04ba0e8fb7f8cdc485b14f7af44cfdb46d5671dd/data_draft_trades_m24_Chris.csv
  sha256: 66fdc69120fbca2e4a369b15487eda0eb9daf2839da9f9c9ec0980139a59b70a

brill-wyner/data_2ndContract.csv:
  url: https://raw.githubusercontent.com/snoopryan123/NFL_draft_chart_Ryan/04ba0e8fb7f8cdc485b14f7af44cfdb46d5671dd/data_2ndContract.csv
  sha256: d5fd4e92cd6f0b2890f64aa28db6de188cc4b808f0390040345da0deefc41039

brill-wyner/data_1stContractCompensation.csv:
  url: https://raw.githubusercontent.com/snoopryan123/NFL_draft_chart_Ryan/04ba0e8fb7f8cdc485b14f7af44cfdb46d5671dd/data_1stContractCompensation.csv
  sha256: 2414a4644f618954f03412a037246d248ae2fc859e0d828ce2489e77f25db133

dynastyprocess/values-2021.csv:
  url: https://raw.githubusercontent.com/ffverse/ffscrapr-tests/3a2acd929b74875768c60c96fe678b786fc83366/gh_dynastyprocess/values.csv.txt
  sha256: 9cb06e94c348f3c3f9ec68c037623b8c59d23ae90208fde98c8054e268b79abd

dynastyprocess/values-2022.csv:
  url: https://raw.githubusercontent.com/mattmurf77/fantasy-trade-finder/3208b0eedf78b1a699156896d5da54959d2fe8c5/backend/tests/fixtures/dp-values-history/values-2022-09-08.csv
  stand_in: https://raw.githubusercontent.com/dynastyprocess/data/beb24c54f61ac9d63ab1c2043ea1b61ec282d90d/files/values-players.csv
  columns: [player, pos, value_1qb, value_2qb, scrape_date]
  sha256: c71c371919851b214e1419fccde96e937958ad6ed6ea8588ad4d99f79856e4cf

dynastyprocess/values-2023.csv:
  url: https://raw.githubusercontent.com/mattmurf77/fantasy-trade-finder/3208b0eedf78b1a699156896d5da54959d2fe8c5/backend/tests/fixtures/dp-values-history/values-2023-09-07.csv
  stand_in: https://raw.githubusercontent.com/dynastyprocess/data/5308c3c41d07c0922827092af1a33136199b6fcd/files/values-players.csv
  columns: [player, pos, value_1qb, value_2qb, scrape_date]
  sha256: 65fe161e53193a42a4469f0fcd6697bd06eda7a19cf49346e326cba72972c8d9

dynastyprocess/playerids-2026.csv:
  url: https://raw.githubusercontent.com/mattmurf77/fantasy-trade-finder/3208b0eedf78b1a699156896d5da54959d2fe8c5/backend/tests/fixtures/dp_playerids_snapshot_2026-07-11.csv
  stand_in: https://github.com/dynastyprocess/data/raw/master/files/db_playerids.csv
  columns: [name, position, sleeper_id]
  sha256: 28f59e038192a73e8a246fb42b8cd702a9e1073ba2ef52500ece52e052210a5b

nflverse/trades.csv:
  url: https://raw.githubusercontent.com/nflverse/nfldata/master/data/trades.csv
  rolling: true
  columns: [trade_id, season, trade_date, gave, received, pick_season, pick_round, pick_number,
    conditional, pfr_id, pfr_name]
  seasons: [2002, 2023]
  sha256: 1a629de0f16060e8684e73d7c5cf44b084a0756321e0dddcf88c89629c141e26

nflverse/draft_values.csv:
  url: https://raw.githubusercontent.com/nflverse/nfldata/master/data/draft_values.csv
  rolling: true
  columns: [pick, stuart, hill, otc, pff]
  sha256: c0e9428ab4eb9e659adf1e6ddae27b5190331d0f7e0548060aa5b35d6e5b46fc

nflverse/draft_picks.csv:
  url: https://github.com/nflverse/nflverse-data/releases/download/draft_picks/draft_picks.csv
  rolling: true
  columns: [season, round, pick, team, pfr_player_id, pfr_player_name, position, age, w_av]
  seasons: [1980, 2026]
  sha256: 91f1ead0d531aec7e219e3f19756b3084d8ef6d8dbf37c8b4ec147dd3985c215

nflverse/games.parquet:
  url: https://github.com/nflverse/nflverse-data/releases/download/schedules/games.parquet
  rolling: true
  columns: [game_id, old_game_id, season, game_type, week, gameday, home_team, away_team,
    home_score, away_score, result, location, spread_line, home_qb_id, away_qb_id, home_rest,
    away_rest]
  seasons: [1999, 2025]
  sha256: 3d4e6628f327c51a06e7e50f3b883303dbecd31d0a3dd429e316c54dc1bd55ff

nflverse/players.parquet:
  url: https://github.com/nflverse/nflverse-data/releases/download/players/players.parquet
  rolling: true
  columns: [gsis_id, pfr_id, display_name, position, birth_date, rookie_season, last_season,
    draft_year, draft_pick]
  sha256: 4e998500421588ccfbf3ed151062682d0c07aa35ee8da0895038765d375bb74a

nflverse/stats_player_week_{season}.parquet:
  url: https://github.com/nflverse/nflverse-data/releases/download/stats_player/stats_player_week_{season}.parquet
  rolling: true
  columns: [player_id, player_name, season, week, season_type, team, position, attempts, carries,
    completions, def_fumbles_forced, def_interceptions, def_pass_defended, def_qb_hits, def_sacks,
    def_tackles_for_loss, def_tackles_solo, fumble_recovery_tds, kickoff_return_yards,
    passing_2pt_conversions, passing_epa, passing_first_downs, passing_interceptions, passing_tds,
    passing_yards, punt_return_yards, receiving_2pt_conversions, receiving_first_downs,
    receiving_fumbles, receiving_fumbles_lost, receiving_tds, receiving_yards, receptions,
    rushing_2pt_conversions, rushing_epa, rushing_first_downs, rushing_fumbles,
    rushing_fumbles_lost, rushing_tds, rushing_yards, sack_fumbles, sack_fumbles_lost,
    sacks_suffered, special_teams_tds, targets, sack_yards_lost]
  sha256:
    2013: feaf183b9f7e9bc51e6d79981b5b2345df4d83a4b08e05756087414c2c385e5a
    2014: 7d5078f0eb31823c598ecaaff41f6c8b902e9e5adb15c202c7ca01665f625c46
    2015: 2140228015a312c9d76500c437d0670dea482b58e28ed7b9bf2d126a4457c1c5
    2016: ff73c607bc144b7941697803781f1758a7781ec9a1b20ea853193342041b5690
    2017: 145711ab7b89a44251fb2303abdb1dab478430a5f527cc077061986dfbe63f3c
    2018: 5384833f78913c04df0a2a070b6373ae7b884078659c33ef23dbb370c7149886
    2019: 1cc4e306478a27a45edcb8f594f5373e0ef1b74e8bc7e24c562d15919139b9d6
    2020: 458cfaf4a3414fe8c5a0e33074e5084fb53b9622ef7f0995e546b4a9b5e9f019
    2021: b8797ddee88df8e0037c7f966759b8f2340f45cde2767201872da4fa08f28818
    2022: 9abd1172ea7a8f347a391ae024ad2fddc20966517d7669fc9751e928e73abcf5
    2023: c54f13448a06274b12fd20eb5866d4034068381b63a5a2cce8ab0e0c29178dfd
    2024: 17e8d55f09072f8bc3d33ad24a3fe5fd2bea5dd38ffd25a233a10cb33f7685b1
    2025: 67a612aa7f27d38d6107979bdb61f15183067c876694776ea413d8029a04b3e0

nflverse/snap_counts_{season}.parquet:
  url: https://github.com/nflverse/nflverse-data/releases/download/snap_counts/snap_counts_{season}.parquet
  rolling: true
  columns: [season, week, game_type, pfr_player_id, position, team, offense_pct, defense_pct]
  sha256:
    2012: d384d66f90ebfa585846e10bc91e42865b1688aba41d3aba403cb8ccf15e2ddb
    2013: e49056794ca1d7142655fa45c9c0dba5ed569d7c9b4cadbd9ded69b8ca3db49c
    2014: d46a6b091f216bbf91937db7892ff2ca00a919eb784e5e84d281cb4cf38ad666
    2015: dbbf620f85fbd61334b6f72cce81d995c7c4791a60a9e17dbdf730edc284d0fe
    2016: 5238b9b8eaac28936a39e879d32fb8c1c95001b55135d10d47617e3bd445e7a5
    2017: ee44001843f6eaa5c017925f8dcf1b988ea7e0260ca0e4b3c6db86ab7dc9df0e
    2018: b0939e255a754d09233bdeafe7553a024448459047924d00c7268412bd5f7b16
    2019: 710cd03a9197170345da554e2391bfb591b7afc23f3b70ca405271bb62fa7130
    2020: b914d55727ae34abb24698b2207a075fdd73dbe659eb170f71f9e913010647b1
    2021: d45c68a4743a2fb954fc6ea03019eec584777eb56123a55fb54653bd643bb011
    2022: 3b9a7ba44356b7500c7dd5e94b988121363b298eb0cfe787d690a91b16075ff5
    2023: 90d56d758b264a1e004c748118c4aa8bbbbf8cef1ac340171d623cc81c868216
    2024: e5bd15147cc822b65ec9655c60aab5a29900f4b14bb07229a22d393ed5953dba
    2025: a2db827916ad98f214d58a23d332c5473c603324619f096df71eab456cce6a7f

nflverse/stats_team_week_{season}.csv:
  url: https://github.com/nflverse/nflverse-data/releases/download/stats_team/stats_team_week_{season}.csv
  rolling: true
  columns: [season, week, team, season_type, attempts, completions, passing_yards,
    passing_interceptions, passing_first_downs, rushing_first_downs, sacks_suffered,
    sack_yards_lost, carries, rushing_yards, penalties, penalty_yards, fumble_recovery_opp,
    sack_fumbles_lost, rushing_fumbles_lost, receiving_fumbles_lost]
  sha256:
    2016: f177517f4ae5eb3ca4bac910a3274989f98c63df85f1c8cf460cd3fafcafe31a
    2017: 52d73a27bcf07cde5a1b0793c9c0cc6ff9bb9f37d99a0f5197c9e888ce69cef5
    2018: 4ef79f7d4dfb618b1f5cee278c5f513c675f6bbbc50fda52ab12f9a89581de9a
    2019: eb996cf678812e3445ae913815ec55c397f1cfd2973eecaa204ce1c21c9cb349
    2020: d0d013dccf0ddfa277483f5dffb6c6990c65d8754f9b1013b72c1d8111595c54
    2021: d19874dc37498f78e848723d6f8929bc75a8b20b199c4e7fa191b58da4ad5a5b
    2022: 4b07613419131fa867607e33c8270398a52685ee656e9d855da2389b037f8829
    2023: b31e49bbda483458bc74906329d17139dbdc0f47a1119938ff1720b0258fe0d3
    2024: 2802128af92054cf48cfdbbf8f908d25ee114aaa11c903dfc2da4644da46fb7f

nflverse/play_by_play_{season}.parquet:
  url: https://github.com/nflverse/nflverse-data/releases/download/pbp/play_by_play_{season}.parquet
  rolling: true
  columns: [game_id, play_id, home_team, posteam, play_type, down, ydstogo, yardline_100,
    game_seconds_remaining, posteam_score, defteam_score, posteam_score_post, defteam_score_post]
  sha256:
    2019: 0ff115b8969853948ab5514bfe07c24a74c487f7cc68816d012dbe61cec26c87
    2020: 4bfef54edac96be66484a3710405a1580b0f97344b420358c745c4fdde2cb6cd
    2021: 14fbe2a0e414f6758b87aaf0c164b0f953430ef8947720b8c7d4b155d7535006
    2022: 5b7e166425aa09f7612bf76d92c4e110a9a5a8d0e1a59d940f7235c4ce5117ac
    2023: 78f315c4f81ffd215865b69494869104298ae6f91fea49fdbc0262dd7f41bf1d
    2024: a8e1b6b0d4d129fbdf0e9577c7a8b9f21962ff6537930593f0e50764bfa8f912
    2025: 99728ea65da3724fb037870cdf317d52a40e75e6ad42fb161061820d5f79fb86

dynastyprocess/db_playerids.csv:
  url: https://github.com/dynastyprocess/data/raw/master/files/db_playerids.csv
  rolling: true
  columns: [name, position, sleeper_id, gsis_id, draft_year]
  sha256: 66d3944cc81695bde4a74ca66327fcce1c1c64fff06b2749fc9d563031193f8e

dynastyprocess/values-players.csv:
  url: https://github.com/dynastyprocess/data/raw/master/files/values-players.csv
  rolling: true
  columns: [player, pos, value_1qb, value_2qb, scrape_date]
  sha256: 156927b13a42b09874f6120595437a8d5ecbf7b2bebc797c0d16dd6ce43cb637

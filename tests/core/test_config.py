import pytest
import yaml

from pickworth.core.config.load import Config, commented_yaml, load_config
from pickworth.core.errors import UserError
from pickworth.files import PIPELINE


def loaded(tmp_path, text, **overrides):
    (tmp_path / "config.yaml").write_text(text, encoding="utf-8")
    return load_config(tmp_path / "config.yaml", overrides)


def test_config_yaml_lists_every_setting():
    def keys(settings):
        return {name: isinstance(value, dict) and sorted(value) for name, value in settings.items()}

    listed = yaml.safe_load((PIPELINE / "config.yaml").read_bytes())
    assert keys(listed) == keys(Config().model_dump())


def test_the_printed_config_reads_back_the_same(tmp_path):
    assert loaded(tmp_path, commented_yaml(Config())) == Config()


def test_a_partial_file_overlays_the_defaults(tmp_path):
    text = "\ufeffpaper:\n  seasons: 2010-2020\nbootstrap: {jobs: 3}\nfit:\n"
    config = loaded(tmp_path, text, bootstrap={"replicates": "50"})
    assert config.paper.seasons == (2010, 2020)
    assert (config.bootstrap.jobs, config.bootstrap.replicates) == (3, 50)
    assert config.fit == Config().fit


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("bootstrap: {replicats: 5}\nseed: -1", "seed.*\n.*Did you mean bootstrap.replicates"),
        ("paper: {seasons: [2020, 2010]}", "first season, then the last"),
        ("seed: [", "not valid YAML"),
        ("- 1", "must hold settings"),
    ],
)
def test_mistakes_are_named(tmp_path, text, message):
    with pytest.raises(UserError, match=message):
        loaded(tmp_path, text)

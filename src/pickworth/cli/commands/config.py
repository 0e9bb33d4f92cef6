def command() -> None:
    """Print every setting in force here, as a commented config.yaml."""
    from pickworth.core.config.load import commented_yaml, load_config

    print(commented_yaml(load_config()), end="")

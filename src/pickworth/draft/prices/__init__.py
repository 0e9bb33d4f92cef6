"""The fitted models of what teams pay: a study fits each one, and the desk applies it."""

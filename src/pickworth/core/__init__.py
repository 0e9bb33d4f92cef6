"""What every study stands on. Nothing here imports a study."""

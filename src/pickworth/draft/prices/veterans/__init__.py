"""What a veteran costs in picks: his record on a date, and the model that prices it."""

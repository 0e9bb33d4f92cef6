"""Draft trades: the one trade type, pick notation, readers and reconciliation."""

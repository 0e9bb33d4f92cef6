"""Reading the files of publishers, which nobody can mend: a bad row is listed and skipped."""

"""The files that players write: dice logs, tables and strategies."""

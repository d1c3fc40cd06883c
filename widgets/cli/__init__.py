"""The `rulebook` command, with its text and JSON output."""

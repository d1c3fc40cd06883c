"""The rules that panels run, by topic. A small topic includes its mechanics."""

"""Games that are defined by a directory of YAML files, with optional Python and chapters."""

"""The entry point of the `rulebook` command."""

import gc
import os
import sys

EXIT_INTERRUPTED = 130


def run_command() -> int:
    """Run the CLI. `main` is imported here, so Ctrl-C during its imports is handled too."""
    # Pydantic's search for plugins reads the metadata of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        # What the imports allocate lives until exit. Collecting it takes a quarter of a short run.
        gc.disable()
        from widgets.cli.main import main

        gc.freeze()
        gc.enable()
        return main()
    except KeyboardInterrupt:
        print("rulebook: interrupted", file=sys.stderr)
        return EXIT_INTERRUPTED


if __name__ == "__main__":
    sys.exit(run_command())

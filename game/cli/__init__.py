"""The command line: one file per sub-command."""

from ..deferred import defer_imports

defer_imports()

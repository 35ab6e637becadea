class SetupError(Exception):
    """Something the host must mend. The message says what, and is shown without a traceback."""

class SetupError(Exception):
    """Something the host must fix. The message says what, and is shown without a traceback."""

"""The commands that belong to no feature. Each module has their structs and a ``handle``."""

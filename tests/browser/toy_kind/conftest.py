# Only the test's own site may import these: they would register the kind in this process too.
collect_ignore = ["features", "settings.py"]

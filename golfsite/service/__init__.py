"""`golf service`: the site under systemd."""

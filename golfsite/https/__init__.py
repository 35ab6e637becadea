"""`golf serve --domain`: Caddy in front of the workers, with a certificate that it renews."""

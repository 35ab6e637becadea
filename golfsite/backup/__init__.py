"""Backups that any Redis can take: private, outside or a cluster, of any version."""

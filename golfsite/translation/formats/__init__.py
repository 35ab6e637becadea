"""Where the site's dates differ from Django's, for FORMAT_MODULE_PATH."""

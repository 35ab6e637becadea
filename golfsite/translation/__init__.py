"""The gettext catalogues: one game/locale/CODE.po for each language. See docs/languages.md."""

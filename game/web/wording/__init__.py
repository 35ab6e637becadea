"""The words for each message code, and the only place where Python puts one into a language."""

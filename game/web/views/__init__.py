"""The pages and JSON that belong to no feature, and what all views share."""

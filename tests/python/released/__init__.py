"""Holds this build to the records in `tests/released/`, whose README explains them."""
